#include "predict.h"

static Bullet imagined(const Arena *arena, Prediction *prediction, uint32_t kind) {
  return (Bullet){&prediction->leg, &prediction->due, &prediction->born, &prediction->ledger,
                  &arena->kinds[kind]};
}

Vec3 predict_begin(const Arena *arena, Prediction *prediction, uint32_t kind, Vec3 position,
                   Vec3 velocity, double seconds) {
  flight_launch(arena, imagined(arena, prediction, kind), kind, position, velocity);
  prediction->until = arena->time + seconds;
  prediction->finished = false;
  return prediction->leg.origin;
}

int predict_leg(const Arena *arena, Prediction *prediction, Vec3 points[ARC_POINTS]) {
  Bullet bullet = imagined(arena, prediction, prediction->leg.kind);
  flight_plan(arena, bullet);
  Path path = flight_path(bullet);
  double duration = lesser(prediction->due, prediction->until) - prediction->leg.start;
  int count = path.falling && duration > 0 ? ARC_POINTS : 1;
  for (int i = 0; i < count; i++) points[i] = path_position(&path, duration * (i + 1) / count);
  prediction->finished = prediction->due >= prediction->until;
  if (prediction->due > prediction->until) return count;

  Outcome outcome = flight_outcome(arena, bullet);
  points[count - 1] = outcome.position;
  if (outcome.type == EVENT_BOUNCE) flight_continue(bullet, &outcome);
  prediction->finished |= outcome.type != EVENT_BOUNCE || prediction->leg.flags & SETTLES;
  return count;
}
