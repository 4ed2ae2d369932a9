-- A case stages one rule of the shipped game. It is a list that begins with its name:
--   a function is called between two steps,
--   a number lets that many steps pass,
--   and `stage.wait_for(test)` lets steps pass until the test is true.
-- It may also have a `mode`, a `practice` and an `on` table of listeners. Nothing falls unless it has `falling`.
-- The cases take their numbers from the tuning and the cards wherever they can, so that tuning does not break them.
local events = require "events"
local objects = require "objects"
local pace = require "pace"
local spawner = require "spawner"
local tuning = require "tuning"

local stage = {}

local case_count = 0
local running
local next_index, steps_left = 2, 0
local controls = { {}, {} }
local heard = {}

local function advance()
  steps_left = steps_left - 1
  while steps_left <= 0 and running[next_index] do
    local entry = running[next_index]
    if type(entry) == "table" and not entry.test() then return end
    next_index = next_index + 1
    if type(entry) == "number" then steps_left = entry end
    if type(entry) == "function" then entry() end
  end
  if steps_left <= 0 then print("passed") end
end

local function apply(wanted, actual)
  actual.x = wanted.x or 0
  actual.joined = true
  actual.held.secondary = wanted.dash == true
  actual.pressed.primary = wanted.bank == true
  actual.pointer.active = wanted.pointer ~= nil
  actual.pointer.x = wanted.pointer or 0
  wanted.bank = nil
end

local function run(case)
  running = case
  tuning.practice = case.practice or {}
  if not case.falling then spawner.update = function() end end
  for name, listener in pairs(case.on or {}) do
    events.on(name, listener)
  end
  for _, name in ipairs(events.NAMES) do
    heard[name] = {}
    events.after(name, function(event) table.insert(heard[name], event or {}) end)
  end

  local plain_init, plain_update = init, update
  function init()
    plain_init()
    advance()
  end
  function update(dt)
    apply(controls[1], input)
    if game.mode == "together" then apply(controls[2], input.players[2]) end
    plain_update(dt)
    advance()
  end
end

-- A run with no saved `case` only lists the cases.
function stage.case(case)
  case_count = case_count + 1
  if not game.saved.case then print(case.mode or (case.practice and "season" or "harvest"), case[1]) end
  if game.saved.case == case_count then run(case) end
end

function stage.wait_for(test) return { test = test } end

function stage.wait_for_event(name, count)
  return stage.wait_for(function() return #heard[name] >= (count or 1) end)
end

-- Returns the events of that name so far.
function stage.heard(name) return heard[name] end

-- Sets what a player does from now on: `x`, `dash`, `pointer`, and for one step `bank`.
function stage.hold(wanted, player) controls[player or 1] = wanted end

function stage.load_of(count, kind)
  local load = {}
  for i = 1, count do
    load[i] = { kind = kind or "apple", value = 10 }
  end
  return load
end

function stage.carry(count, kind) state.basket.load = stage.load_of(count, kind) end

function stage.carry_heap(height) stage.carry(state.basket.capacity + height) end

-- Puts something just above a basket's rim, or `aside` from its centre.
function stage.drop(kind, aside, basket)
  basket = basket or state.basket
  return objects.drop { kind = kind, x = basket.x + (aside or 0), y = basket.y - 1, on_path = kind == "apple" or nil }
end

function stage.run_out_the_clock() state.wave.clock = pace.seconds() end

function stage.equal(got, want)
  local is_near = type(got) == "number" and type(want) == "number" and math.abs(got - want) < 1e-6
  if not (is_near or got == want) then error(("got %s, want %s"):format(tostring(got), tostring(want)), 2) end
end

function stage.more(got, than)
  if got <= than then error(("got %s, want more than %s"):format(got, than), 2) end
end

-- Returns one of the numbers in a card's text.
function stage.number_in(text, index)
  local numbers = {}
  for digits in text:gmatch("%d+%.?%d*") do
    table.insert(numbers, tonumber(digits))
  end
  return assert(numbers[index or 1], "the card has too few numbers")
end

return stage
