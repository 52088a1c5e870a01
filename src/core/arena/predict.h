// The path of a bullet that is not fired, by the same legs as one that is.
#ifndef RICOCHET_PREDICT_H
#define RICOCHET_PREDICT_H

#include "flight.h"

#define ARC_POINTS 16
#define MAX_PREDICTED_POINTS 65536

typedef struct {
  Leg leg;
  double due, born, until;
  Ledger ledger;
  bool finished;
} Prediction;

// Returns the first point.
INTERNAL Vec3 predict_begin(const Arena *arena, Prediction *prediction, uint32_t kind,
                            Vec3 position, Vec3 velocity, double seconds);

// Gives the points of one more leg, and returns how many. Walls may change between calls.
INTERNAL int predict_leg(const Arena *arena, Prediction *prediction, Vec3 points[ARC_POINTS]);

#endif
