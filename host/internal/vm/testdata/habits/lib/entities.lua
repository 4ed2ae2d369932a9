-- Systems are tables that the game makes and the world then fills. A private key marks them, and filters are compiled.
local entities = {}
local IS_SYSTEM = {}

local function compile(joint, ...)
  local tests = {}
  for i = 1, select("#", ...) do
    local part = select(i, ...)
    tests[i] = type(part) == "function" and ("parts[%d](e)"):format(i) or ("e[%q] ~= nil"):format(part)
  end
  return loadstring("local parts = { ... } return function(e) return " .. table.concat(tests, joint) .. " end")(...)
end

function entities.all(...) return select(2, pcall(compile, " and ", ...)) end
function entities.any(...) return select(2, pcall(compile, " or ", ...)) end

function entities.system(system)
  system[IS_SYSTEM] = true
  return system
end

local world_metatable

function entities.world(...)
  local world = setmetatable({ systems = {} }, world_metatable)
  for _, thing in ipairs { ... } do world:add(thing) end
  return world
end

local function add(world, thing)
  if thing[IS_SYSTEM] then
    assert(not thing.world, "the system is in a world already")
    thing.world, thing.members, thing.places = world, {}, {}
    return table.insert(world.systems, thing)
  end
  for _, system in ipairs(world.systems) do
    if system.filter(thing) then
      table.insert(system.members, thing)
      system.places[thing] = #system.members
    end
  end
end

local function remove(world, thing)
  for i, system in ipairs(world.systems) do
    if thing[IS_SYSTEM] and system == thing then
      system.world, system.members, system.places = nil
      return table.remove(world.systems, i)
    end
  end
  error("that is no system of this world")
end

local function run(world)
  for _, system in ipairs(world.systems) do
    if system.before and not system.sorter then system.sorter = function(a, b) return system:before(a, b) end end
    if system.sorter then table.sort(system.members, system.sorter) end
    for _, member in ipairs(system.members) do system:process(member) end
  end
end

world_metatable = { __index = { add = add, remove = remove, run = run } }
return entities
