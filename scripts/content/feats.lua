-- These are the feats, by name. A basket may name one as what unlocks it.

---@class Feat
---@field title string
---@field text string What to do.
---@field goal number
---@field event string It is measured after each event of this name.
---@field measure fun(event: any, best: number): number? How far the player has got. `best` is the furthest so far.

-- Counts an event across all runs.
local function one_more(_, best) return best + 1 end

---@type table<string, Feat>
return {
  tall_order = {
    title = "Tall order", text = "Bank a load of 20", goal = 20,
    event = "bank", measure = function(banked) return banked.load end,
  },
  shopkeeper = {
    title = "Shopkeeper", text = "Fill 15 orders", goal = 15,
    event = "order_fill", measure = one_more,
  },
  sure_hands = {
    title = "Sure hands", text = "Catch 60 in a row", goal = 60,
    event = "catch", measure = function() return state.streak + 1 end,
  },
  good_tenant = {
    title = "Good tenant", text = "Pay the rent of wave 8", goal = 8,
    event = "rent_pay", measure = function(payment) return payment.is_paid and payment.wave or nil end,
  },
  quick_recovery = {
    title = "Quick recovery", text = "Win back 25 tumbling fruit", goal = 25,
    event = "heap_rescue", measure = one_more,
  },
  shield_bearer = {
    title = "Shield bearer", text = "Turn 30 things away with the lid", goal = 30,
    event = "deflect", measure = function(deflect, best) return deflect.blocked and best + 1 or nil end,
  },
  bumper_crop = {
    title = "Bumper crop", text = "Bank 50,000 at once", goal = 50000,
    event = "bank", measure = function(banked) return banked.points end,
  },
  landowner = {
    title = "Landowner", text = "Win three seasons", goal = 3,
    event = "season_end", measure = function(outcome, best) return outcome.has_won and best + 1 or nil end,
  },
}
