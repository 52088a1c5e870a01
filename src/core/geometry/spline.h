// The smooth curve through a list of points, cut into cubics along which the speed is constant.
#ifndef RICOCHET_SPLINE_H
#define RICOCHET_SPLINE_H

#include "bezier.h"

// Is given each piece in turn: its 2 or 4 control points, and its length.
typedef void PieceVisitor(void *context, const Vec3 *points, uint32_t count, double length);

// Centripetal Catmull-Rom. It is closed if the last point is the first.
INTERNAL void spline_cut(const Vec3 *points, uint32_t count, PieceVisitor *visit, void *context);

#endif
