-- These are the game's numbers. Distances are in units of the 1280×720 field, and speeds are in units a second.
return {
  LEFT = 160,
  RIGHT = 1120,
  TOP = 80,
  LEVELS = 3,
  BALLS = 3,
  BALL_RADIUS = 11,
  BALL_SPEED = 480,
  SPEED_PER_LEVEL = 70,
  PADDLE_Y = 660,
  PADDLE_WIDTH = 150,
  PADDLE_HEIGHT = 18,
  PADDLE_SPEED = 620,
  HURRY_MULTIPLIER = 2,
}
