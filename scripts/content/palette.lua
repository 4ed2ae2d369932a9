-- These are the colours of texts, shapes and effects. Sprites have their own colours, in their image files.
return {
  ink = "#2b1430",
  cream = "#fff1d6",
  gold = "#ffd04a",
  red = "#ff7a6b",
  alarm = "#ff4538",
  green = "#a8c45a",
  violet = "#8a55c8",
  ice = "#a8e4f0",
  muted = "#d9b8c4",
  faint = "#fff1d624",
  panel = "#24112beb",
  breeze = "#ffd9a070",

  -- There is one sky for each wave, and later waves keep the last. Its three colours go from the top to the horizon.
  -- `light` tints the land, and `stars` is the stars' opacity. Without `sun_y` or `moon_y`, there is no sun or moon.
  skies = {
    { "#4f3f8f", "#dc7380", "#ffd490", light = "#ffffff", sun_y = 350, stars = 0 },
    { "#3f2a6c", "#b84e76", "#ffc27a", light = "#f4e6ee", sun_y = 410, stars = 0 },
    { "#33215c", "#98406f", "#ff9f68", light = "#dcc8dc", sun_y = 470, stars = 0.2 },
    { "#261a50", "#703468", "#ea765e", light = "#b49cd4", sun_y = 520, stars = 0.5, moon_y = 330 },
    { "#1a1642", "#472a60", "#ab4c62", light = "#8474cc", stars = 0.8, moon_y = 275 },
    { "#0f1132", "#272356", "#5c386c", light = "#5454b8", stars = 1, moon_y = 230 },
  },
}
