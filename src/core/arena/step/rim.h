// The agenda of a wide bullet that a script keeps turning, whose hits cannot be listed ahead. It is
// a heap of the times before which each target cannot meet the bullet's rim, at any heading.
//
// A target is looked at when its time comes, and is given a new one. The times close in on a hit
// geometrically, so each target costs a logarithm.
#ifndef RICOCHET_RIM_H
#define RICOCHET_RIM_H

#include "planner.h"

// For a bullet that has begun a new leg from where it was.
INTERNAL void rim_note_turn(Agenda *agenda, const Ball *ball);

// Offers the bullet's next hit. False if the agenda does not reach far enough to be sure.
INTERNAL bool rim_follow(Planner *p, const Agendas *agendas, Agenda *agenda);

// Lists the targets anew, for up to twice as long as before; or none, if one inside the ball may
// yet be hit. False if the pool has too little room.
INTERNAL bool rim_list(const Planner *p, Agendas *agendas, Agenda *agenda);

#endif
