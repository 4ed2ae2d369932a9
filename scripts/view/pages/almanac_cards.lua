-- This table has a function for each chapter of the almanac, which returns the card of one of its entries.
local card = require "view.pages.card"
local feats = require "feats"
local palette = require "palette"
local parts = require "view.pages.parts"
local pictures = require "view.pages.pictures"
local unlocks = require "season.unlocks"

---@class AlmanacCard: Card
---@field unlock? Unlock How near the player is to it. With this, it is named even before it is found.

---@type table<string, fun(thing: any, name: string): AlmanacCard>
local cards = { perks = card.of_perk, grafts = card.of_graft }

local ROLES = {
  fruit = { title = "Fruit", color = "#ffb057", text = "Carry it, and bank it" },
  hazard = { title = "Hazard", color = "#c09aff", text = "It hurts" },
  gift = { title = "Gift", color = "#7fd4f0", text = "It takes no room" },
}

local function act_label(thing)
  return thing.act and "Act " .. tostring(thing.act) or "Any act"
end

function cards.kinds(kind, name)
  local role = ROLES[kind.role]
  return {
    color = role.color, picture = pictures.kind(name), left = role.title,
    right = type(kind.tags) == "table" and table.concat(kind.tags, ", ") or nil,
    title = kind.title or name,
    text = kind.almanac_text or kind.lesson or role.text,
    note = kind.role == "fruit" and kind.value and kind.value .. " points" or nil,
  }
end

function cards.orders(order, name)
  return {
    color = "#f0d8a0", picture = pictures.order(order), left = "Order",
    right = order.first_wave and "From wave " .. order.first_wave,
    title = order.text or name,
    text = "Bank such a load while its card shows, and it pays extra",
    note = order.pay and ("×%g the usual pay"):format(order.pay),
  }
end

function cards.bosses(boss, name)
  return {
    color = "#ff8f80", picture = pictures.boss(boss), left = "Boss", right = act_label(boss),
    title = boss.title or name, text = boss.text,
  }
end

function cards.acts(act, name)
  return {
    color = "#9cc8f0", picture = pictures.act(act), left = "Place", right = act_label(act),
    title = act.title or name, text = act.almanac_text,
  }
end

function cards.baskets(basket, name)
  return {
    color = "#c8a8d8", picture = pictures.basket(name), left = "Basket",
    title = basket.title or name, text = basket.text,
    unlock = feats[basket.feat] and unlocks.of_feat(basket.feat),
  }
end

function cards.feats(feat, name)
  local unlock = unlocks.of_feat(name)
  return {
    color = palette.gold, picture = parts.emblem("season_feat", 0, 0, 84), left = "Feat",
    title = feat.title or name, text = feat.text,
    note = unlock.basket and "Unlocks a basket: " .. unlock.title,
    unlock = unlock,
  }
end

return cards
