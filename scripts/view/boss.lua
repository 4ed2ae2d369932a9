-- This file draws a boss and the warning of its attack. Both lie behind everything that falls.
local boss_actor = require "boss_actor"
local bosses = require "season.bosses"
local warnings = require "view.warnings"

local boss_view = {}

local ICON_SCALE = 1.7 -- An icon that stands in for a boss is enlarged.
local EXIT = { x = 0, y = -620 } -- A boss comes from this far off, and leaves that way.
local NO_LOOK = {}

local function parts_of(boss)
  if boss.look and boss.look.parts then return boss.look.parts end
  if boss.sprite then return { { sprite = boss.sprite } } end
  return { { sprite = boss.icon or "season_warning_sign", scale = ICON_SCALE } }
end

local function is_shown(part, phase, mood)
  local is_in_phase = phase >= (part.from_phase or 1) and phase <= (part.to_phase or math.huge)
  return is_in_phase and (not part.moods or part.moods[mood])
end

local function item_of(part)
  return {
    sprite = part.sprite, x = part.x, y = part.y, scale = part.scale, color = part.color,
    stretch_x = part.mirrored and -1 or nil,
  }
end

-- Returns the parts that show, their items at rest, and the figure for a player who has chosen reduced motion.
local function costume_of(boss, phase, mood)
  local look = boss.look or NO_LOOK
  local parts, items = {}, {}
  for _, part in ipairs(parts_of(boss)) do
    if is_shown(part, phase, mood) then
      table.insert(parts, part)
      table.insert(items, item_of(part))
    end
  end
  local home = look.home or boss_actor.HOME
  local facing = look.parts and home.x > game.width / 2 and -1 or 1
  local still = { shape = "group", camera = false, x = home.x, y = home.y, stretch_x = facing, items = items }
  return { parts = parts, items = items, still = { hide_in = "full_motion", still } }
end

local function bent(part, pose, prev_pose)
  local item, turn, grow = item_of(part), part.turn, part.grow
  if turn then
    local way, angle = item.stretch_x or 1, pose[turn] or 0
    item.angle, item.prev_angle = way * angle, way * (prev_pose[turn] or angle)
  end
  if grow then
    local scale, growth = part.scale or 1, pose[grow] or 1
    item.scale, item.prev_scale = scale * growth, scale * (prev_pose[grow] or growth)
  end
  return item
end

local function moving_figure(costume, actor, exit)
  local pose, prev_pose = actor.pose, actor.prev_pose
  local items = {}
  for i, part in ipairs(costume.parts) do
    items[i] = (part.turn or part.grow) and bent(part, pose, prev_pose) or costume.items[i]
  end
  -- Cubing makes it slow down as it arrives, and speed up as it leaves.
  local away, prev_away = actor.away ^ 3, actor.prev_away ^ 3
  local exit_x = exit.x * (pose.facing or 1)
  return {
    shape = "group", camera = false, hide_in = "reduced_motion", items = items, stretch_x = pose.facing,
    x = pose.x + exit_x * away, prev_x = prev_pose.x + exit_x * prev_away,
    y = pose.y + exit.y * away, prev_y = prev_pose.y + exit.y * prev_away,
    angle = pose.angle, prev_angle = prev_pose.angle, scale = pose.scale, prev_scale = prev_pose.scale,
  }
end

---Adds the boss, if there is one, to the layers of the picture.
---@param layers Layers
function boss_view.draw(layers)
  local actor = state.boss_actor
  local boss = actor and bosses[actor.boss]
  if not (actor and boss) then return end
  local look = boss.look or NO_LOOK
  local costume = game.cached(costume_of, boss, actor.phase, actor.mood)
  table.insert(layers.back, moving_figure(costume, actor, look.exit or EXIT))

  local fight = state.season_mode.fight
  if not fight then return end
  table.insert(layers.back, costume.still)
  if state.wave.ending then return end
  if look.draw then
    look.draw(fight, layers, actor)
  elseif fight.attack then
    table.insert(layers.back, warnings.usual(fight.attack))
  end
end

return boss_view
