-- Timers, tweens and sequences. All three are tasks: a list of steps, and how far it has come.
-- Tasks live in `state`, so they survive a reload, a rewind and a replay.
local easing = require "windfall.easing"

-- The host gives this to its own modules only. A copy of this file does without.
local _, is_loading = ...

local timer = {}

-- A computer cannot store 1/60 exactly. Without this allowance, a timer could end one update late.
local ROUNDING_ERROR = 1e-9

---@class TweenStep
---@field tween table The table whose fields move.
---@field to table<any, number> Where they end.
---@field seconds number
---@field ease? string|Easing The default is "linear".

---@class WaitStep
---@field wait_until fun(): any It is asked once in each update, until it gives a true value.

---A number waits for that many seconds, and a function is called.
---@alias SequenceStep number|function|TweenStep|WaitStep

---@class TimerTask
---@field package steps SequenceStep[]
---@field package at integer The step that is running.
---@field package elapsed number The seconds that this step has had.
---@field package from table<any, number>|false Where the fields of a running tween began.
---@field package rounds number How often the steps are still to run.
local Task = {}
Task.__index = Task

---@class TimerGroup
---@field package tasks table<integer, TimerTask> They are keyed by their ids, which count up.
---@field package last_id integer
---@field package last_tick? integer When `timer.update` last ran.
local Group = {}
Group.__index = Group

-- Level 0 adds no place to the message, so the fault names the line that called this module.
local function check(is_right, message, detail)
  if not is_right then error("windfall.timer: " .. message:format(tostring(detail)), 0) end
end

local function describe(value)
  if type(value) == "number" or value == nil then return value end
  return "a " .. type(value)
end

local function check_seconds(seconds)
  local is_time = type(seconds) == "number" and seconds >= 0
  check(is_time, "the time must be a number of seconds, from 0 up, but is %s", describe(seconds))
end

local function check_action(action)
  check(type(action) == "function", "the action must be a function, but is %s", describe(action))
end

local function check_tween(step)
  check_seconds(step.seconds)
  check(type(step.tween) == "table" and type(step.to) == "table", "a tween needs a table to move, and a table of goals")
  for key, goal in pairs(step.to) do
    check(type(goal) == "number", "the goal for '%s' is not a number", key)
  end
  if step.ease and type(step.ease) ~= "function" and not easing[step.ease] then
    check(false, "%s", game.expect { what = "easing", name = step.ease, among = easing })
  end
end

local function check_step(step)
  if type(step) == "number" then
    check_seconds(step)
  elseif type(step) == "table" and step.wait_until then
    check(type(step.wait_until) == "function", "wait_until must be a function")
  elseif type(step) == "table" then
    check_tween(step)
  else
    check(type(step) == "function", "a step must be a number, a function or a table, but is %s", describe(step))
  end
end

-- From here on, `why` looks for the variable `task`, and shows the line that started that task.

-- Returns whether the time is up. What is left over goes to the next step, so a long sequence does not drift.
local function wait(task, seconds)
  if task.elapsed < seconds - ROUNDING_ERROR then return false end
  task.elapsed = math.max(task.elapsed - seconds, 0)
  return true
end

local function starting_values(step)
  local from = {}
  for key in pairs(step.to) do
    from[key] = step.tween[key]
    check(type(from[key]) == "number", "the field '%s' is not a number, so it cannot be tweened", key)
  end
  return from
end

local function move(task, step)
  local from = task.from or starting_values(step)
  task.from = from
  if wait(task, step.seconds) then
    for key, goal in pairs(step.to) do
      step.tween[key] = goal
    end
    return true
  end
  local ease = easing[step.ease or "linear"] or step.ease
  local share = ease(task.elapsed / step.seconds)
  for key, goal in pairs(step.to) do
    local start = from[key] or goal
    step.tween[key] = start + (goal - start) * share
  end
  return false
end

-- Returns whether the step is over.
local function run_step(task, step)
  if type(step) == "number" then return wait(task, step) end
  if type(step) == "function" then
    if step() == false then task:cancel() end
    return true
  end
  if not step.wait_until then return move(task, step) end
  task.elapsed = 0
  return step.wait_until()
end

local function takes_time(step)
  local seconds = type(step) == "table" and step.seconds or step
  return type(seconds) == "number" and seconds > 0
end

local function advance(task, dt)
  task.elapsed = task.elapsed + dt
  local has_waited = false
  while task.rounds > 0 do
    local step = task.steps[task.at]
    if step and not run_step(task, step) then return end
    has_waited = has_waited or takes_time(step)
    task.at, task.from = task.at + 1, false
    if task.at > #task.steps then
      task.at, task.rounds = 1, task.rounds - 1
      -- Steps that take no time run once in each update, or they would never end.
      if not has_waited then
        task.elapsed = 0
        return
      end
      has_waited = false
    end
  end
end

---Stops the task. A tween stays where it is.
function Task:cancel() self.rounds = 0 end

---Returns whether the task has ended or was cancelled.
---@return boolean
function Task:is_done() return self.rounds <= 0 end

---Returns a group of tasks with a clock of its own. Keep it in `state`.
---@return TimerGroup
function timer.group() return setmetatable({ tasks = {}, last_id = 0 }, Group) end

---Runs some steps, one after another. An action that returns false ends the sequence.
---@param steps SequenceStep[]
---@param times? number How often. The default is once, and math.huge is for ever.
---@return TimerTask
function Group:sequence(steps, times)
  check(type(steps) == "table", "a sequence takes a list of steps")
  check(times == nil or type(times) == "number", "how often must be a number")
  for i = 1, table.maxn(steps) do
    check_step(steps[i])
  end
  local task = setmetatable({ steps = steps, at = 1, elapsed = 0, from = false, rounds = times or 1 }, Task)
  self.last_id = self.last_id + 1
  self.tasks[self.last_id] = task
  return task
end

---Calls a function once, after some seconds.
---@param seconds number
---@param action function
---@return TimerTask
function Group:after(seconds, action)
  check_seconds(seconds)
  check_action(action)
  return self:sequence({ seconds, action })
end

---Calls a function again and again, until it returns false.
---@param seconds number
---@param action function
---@param times? number How often at most.
---@return TimerTask
function Group:every(seconds, action, times)
  check_seconds(seconds)
  check_action(action)
  return self:sequence({ seconds, action }, times or math.huge)
end

---Moves some fields of a table to new values.
---@param seconds number
---@param subject table
---@param to table<any, number>
---@param ease? string|Easing The default is "linear".
---@param action? function It is called at the end.
---@return TimerTask
function Group:tween(seconds, subject, to, ease, action)
  if action then check_action(action) end
  return self:sequence({ { tween = subject, to = to, seconds = seconds, ease = ease }, action })
end

---Lets time pass for each task, in the order in which they were made. One that is made meanwhile starts with the next.
---@param dt number
function Group:update(dt)
  check_seconds(dt)
  local last_id = self.last_id
  -- Here, pairs visits whole keys in order.
  for id, task in pairs(self.tasks) do
    if id > last_id then break end
    advance(task, dt)
    if task:is_done() then self.tasks[id] = nil end
  end
end

---Cancels every task.
function Group:clear()
  for _, task in pairs(self.tasks) do
    task:cancel()
  end
end

-- The functions below use one group that the rules and all mods share.
local function shared_group()
  local is_too_early = is_loading and is_loading()
  check(not is_too_early, "a timer that starts while the scripts load would be lost; start it from init() or update()")
  state.windfall_timers = state.windfall_timers or timer.group()
  return state.windfall_timers
end

---Calls a function once, after some seconds.
---@param seconds number
---@param action function
---@return TimerTask
function timer.after(seconds, action) return shared_group():after(seconds, action) end

---Calls a function again and again, until it returns false.
---@param seconds number
---@param action function
---@param times? number How often at most.
---@return TimerTask
function timer.every(seconds, action, times) return shared_group():every(seconds, action, times) end

---Moves some fields of a table to new values.
---@param seconds number
---@param subject table
---@param to table<any, number>
---@param ease? string|Easing The default is "linear".
---@param action? function It is called at the end.
---@return TimerTask
function timer.tween(seconds, subject, to, ease, action)
  return shared_group():tween(seconds, subject, to, ease, action)
end

---Runs some steps, one after another. An action that returns false ends the sequence.
---@param steps SequenceStep[]
---@param times? number How often. The default is once, and math.huge is for ever.
---@return TimerTask
function timer.sequence(steps, times) return shared_group():sequence(steps, times) end

---Lets time pass. Call it in every step. Only a step's first call counts, so each mod may make its own.
---@param dt number
function timer.update(dt)
  local group = state.windfall_timers
  if group and group.last_tick ~= game.tick then
    group.last_tick = game.tick
    group:update(dt)
  end
end

---Cancels every task.
function timer.clear()
  if state.windfall_timers then state.windfall_timers:clear() end
end

return timer
