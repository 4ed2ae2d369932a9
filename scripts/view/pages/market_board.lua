-- This file draws what stands around the market's buttons: the rent, what comes next, and the player's own things.
local acts = require "season.acts"
local boss_notice = require "view.pages.boss_notice"
local build = require "build"
local card = require "view.pages.card"
local explain = require "view.pages.market_words"
local owned = require "view.pages.owned"
local palette = require "palette"
local parts = require "view.pages.parts"
local plan = require "season.plan"
local rent = require "season.rent"
local tuning = require "tuning"
local words = require "view.pages.words"

local colors = parts.colors

local board = {}

local RIGHT = { x = 1124, w = 264 } -- This is the column beside the offers.
local HEAD_Y = 86
local LOWER = { y = 575, h = 130 }
local SETS = { left = 40, y = 624, width = 436, size = 17, gap = 18, min_scale = 0.85 }
local MAX_HEARTS = 5
local STRIPE_WIDTH = 80

---What is bought flies to these places.
board.LIVES = { x = RIGHT.x, y = HEAD_Y }
board.GRAFTS = { x = RIGHT.x, y = LOWER.y }

local AWNING = { parts.box(game.width / 2, 0, game.width + 100, 76, colors.shadow) }
for i = 0, game.width / STRIPE_WIDTH do
  local is_red = i % 2 == 0
  table.insert(AWNING, {
    shape = "rect", x = i * STRIPE_WIDTH, y = -6, w = STRIPE_WIDTH, h = 100, corner = 30,
    color = is_red and "#6e1c30" or "#a88a80", bottom_color = is_red and "#e0504e" or colors.paper,
  })
end

local function receipt()
  local payment = state.season_mode.last_payment
  if not payment then return nil end
  local sum = words.number(payment.points)
  local headline = payment.is_paid and "Rent paid" or "Short of the rent: a life is lost"
  local detail = payment.is_paid and ("Wave %d cost you %s"):format(payment.wave, sum)
    or ("It was %s. You are left a little to shop with"):format(sum)
  local color = payment.is_paid and colors.mint or palette.red
  return {
    parts.emblem(payment.is_paid and "season_rent" or "heart_lost", 50, HEAD_Y, 46),
    words.line(headline, 84, HEAD_Y - 12, { size = 24, width = 310, align = "left", color = color }),
    words.line(detail, 84, HEAD_Y + 14, { size = 17, width = 320, align = "left", font = "regular" }),
  }
end

local function purse()
  return {
    parts.panel(862, HEAD_Y - 2, 228, 52),
    words.line("Purse", 736, HEAD_Y - 2, { size = 20, align = "right" }),
    parts.money(rent.purse(), 862, HEAD_Y - 2, { size = 32, width = 165, color = palette.gold }),
  }
end

local function lives()
  local count = math.max(tuning.lives, state.lives)
  if count > MAX_HEARTS then
    local label = words.line("× " .. state.lives, RIGHT.x, HEAD_Y, { size = 30, width = 120, align = "left" })
    return { parts.emblem("heart", RIGHT.x - 32, HEAD_Y, 44), label }
  end
  local items = {}
  for i = 1, count do
    local x = RIGHT.x + (i - (count + 1) / 2) * 50
    items[i] = parts.emblem(i <= state.lives and "heart" or "heart_lost", x, HEAD_Y, 44)
  end
  return items
end

local function what_comes_next()
  local number = state.wave.number + 1
  local act = acts[state.season_mode.acts[plan.act_number(number)]]
  local width = RIGHT.w - 24
  return {
    parts.panel(RIGHT.x, 280, RIGHT.w, 296),
    parts.heading(("Next: wave %d of %d"):format(number, #tuning.season_mode.waves), RIGHT.x, 152, width),
    words.line(act and act.title, RIGHT.x, 177, { size = 20, width = width }),
    parts.box(RIGHT.x, 220, width, 46, colors.well),
    words.line("Rent", RIGHT.x - width / 2 + 14, 220, { size = 20, align = "left" }),
    parts.money(rent.due(number), RIGHT.x + 30, 220, { size = 28, width = 125, color = palette.gold }),
    parts.at(RIGHT.x, 338, { boss_notice(number) }),
  }
end

local function slots(buttons)
  local count = ("Your perks: %d of %d"):format(#state.perks, state.season_mode.slots)
  local items = { parts.panel(258, LOWER.y, 468, LOWER.h), parts.heading(count, 40, 524, 400, "left") }
  for _, button in ipairs(buttons) do
    local size = button.slot and button.w * button.scale
    if size then table.insert(items, parts.box(button.x, button.y, size, size, colors.well)) end
  end
  return items
end

-- Each family that the player has shows its set's factor, or else how near it is to a set.
local function set_labels(has_titles)
  local labels, width = {}, -SETS.gap
  for name, size in pairs(build.family_sizes()) do
    local family, factor, set = card.family(name), build.set_factor(size), card.set_from(size)
    local progress = factor == 1 and set and size .. "/" .. set.perks or ("%d: ×%g"):format(size, factor)
    local emblem = has_titles and family.sign .. " " .. family.title or family.sign
    local style = { size = SETS.size, align = "left", color = family.color }
    local label = words.line(emblem .. " " .. progress, width + SETS.gap, 0, style)
    table.insert(labels, label)
    width = label.x + game.measure(label.text, { size = SETS.size })
  end
  return labels, width
end

-- The line shrinks to fit. Rather than become too small, it leaves the titles out.
local function sets()
  local labels, width = set_labels(true)
  if width * SETS.min_scale > SETS.width then labels, width = set_labels(false) end
  return labels[1] and parts.at(SETS.left, SETS.y, labels, math.min(SETS.width / width, 1))
end

local function grafts()
  local none = { size = 17, width = 230, height = 70, color = palette.muted }
  return {
    parts.panel(RIGHT.x, LOWER.y, RIGHT.w, LOWER.h),
    parts.heading("Your grafts", RIGHT.x, 524, 230),
    #state.season_mode.grafts == 0 and words.block("None yet. They change what the trees grow", RIGHT.x, 580, none),
    owned.grafts(RIGHT.x, 584, 240, 92),
  }
end

local function explanation(marked)
  local about = explain(marked)
  local left, width = 524, 436
  local text_style = { size = 18, width = width, height = about.status and 52 or 80, align = "left" }
  local status_style = { size = 18, width = width, align = "left", color = about.color or colors.mint }
  return {
    parts.panel(742, LOWER.y, 468, LOWER.h),
    words.line(about.title, left, 532, { size = 22, width = 250, align = "left", color = palette.gold }),
    words.line(about.aside, left + width, 532, { size = 18, width = 180, align = "right", color = palette.muted }),
    words.block(about.text, left, about.status and 576 or 590, text_style),
    words.line(about.status, left, 618, status_style),
    parts.hint(658, about.first, about.second),
  }
end

---@param marked Button
---@param buttons Button[]
---@return Snapshot
function board.items(marked, buttons)
  return {
    AWNING,
    parts.title("Market", 540, HEAD_Y, 220),
    receipt(),
    purse(),
    lives(),
    what_comes_next(),
    slots(buttons),
    sets(),
    grafts(),
    explanation(marked),
  }
end

return board
