local tween = { running = {} }

local easings = {
  quad = function(p) return p * p end,
  expo = function(p) return 2 ^ (10 * (p - 1)) end,
  sine = function(p) return 1 - math.cos(p * math.pi / 2) end,
}
for _, name in ipairs { "quad", "expo", "sine" } do
  local ease = easings[name]
  easings[name .. "_out"] = function(p) return 1 - ease(1 - p) end
end

local Tween = {}
Tween.__index = Tween
function Tween:ease(name) self.easing = easings[name] or error("no easing called " .. name, 2) return self end
function Tween:after(...) self.done = { ... } return self end

function tween.to(object, seconds, goals)
  local new = setmetatable({ object = object, rate = 1 / seconds, progress = 0, spans = {}, done = {} }, Tween)
  for key, goal in pairs(goals) do new.spans[key] = { object[key], goal - object[key] } end
  table.insert(tween.running, new)
  return new:ease "quad"
end

function tween.update(dt)
  for i = #tween.running, 1, -1 do
    local t = tween.running[i]
    t.progress = math.min(t.progress + t.rate * dt, 1)
    for key, span in pairs(t.spans) do
      local start, change = unpack(span)
      t.object[key] = start + change * t.easing(t.progress)
    end
    if t.progress == 1 then
      tween.running[i] = tween.running[#tween.running]
      table.remove(tween.running)
      for _, callback in ipairs(t.done) do callback(t.object) end
    end
  end
end

return tween
