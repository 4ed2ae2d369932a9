local classes = require "lib.classes"

local Point = classes.Base:derive()
function Point.__add(a, b) return Point { x = a.x + b.x } end
local ONE = Point { x = 1 }

local Bird = classes.named "Bird"
local Crow = classes.named("Crow", Bird)
Bird.shared.hatched = 0
function Bird:fly() self.at = self.at + self.speed end

local function hatch(class)
  Bird.shared.hatched = Bird.hatched + 1
  table.insert(state.birds, class { at = Point { x = 0 }, speed = ONE, number = Bird.hatched })
end

function init()
  state.birds, state.kinds = {}, { Crow, Bird }
  hatch(Crow)
end

function step()
  if #state.birds == 3 and not state.kinds[3] then
    local Owl = classes.named("Owl", Bird)
    function Owl:fly() self.at = self.at + ONE + ONE end
    state.kinds[3] = Owl
  end
  hatch(state.kinds[#state.birds % #state.kinds + 1])
  for _, bird in ipairs(state.birds) do bird:fly() end
  local bird = state.birds[math.ceil(#state.birds / 2)]
  print(bird, bird.number, bird.at.x, bird.class == Crow, Bird.children[bird.class], bird.speed == ONE)
end
