-- Handles are keys. A glide is a closure over its own progress, and its curve is composed from a name on demand.
local Clock = {}
Clock.__index = Clock

local function idle() end

Clock.glide = setmetatable({ flat = function(t) return t end, steep = function(t) return t ^ 3 end }, {
  __index = function(curves, name)
    local curve = rawget(curves, name:match "^reverse (.*)")
    return function(t) return 1 - curve(1 - t) end
  end,
  __call = function(curves, clock, length, subject, key, distance, name)
    local curve, passed, covered = curves[name], 0, 0
    return clock:start(length, function()
      passed = passed + 1
      local share = curve(passed / length)
      subject[key], covered = subject[key] + distance * (share - covered), share
    end, idle)
  end,
})

function Clock:start(length, meanwhile, finally)
  self.count = self.count + 1
  local handle = { left = length, meanwhile = meanwhile, finally = finally, number = self.count }
  self.running[handle] = true
  return handle
end

function Clock:after(length, action) return self:start(length, idle, action) end

function Clock:every(length, action, times)
  local function again()
    times = times - 1
    if action(times) ~= false and times > 0 then self:after(length, again) end
  end
  return self:after(length, again)
end

function Clock:tick()
  local due = {}
  for handle in pairs(self.running) do due[#due + 1] = handle end
  table.sort(due, function(a, b) return a.number < b.number end)
  for _, handle in ipairs(due) do
    handle.left = handle.left - 1
    handle.meanwhile()
    if handle.left == 0 then
      self.running[handle] = nil
      handle.finally()
    end
  end
end

local function new() return setmetatable({ running = {}, count = 0, glide = Clock.glide }, Clock) end
return setmetatable({}, { __call = new })
