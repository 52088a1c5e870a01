#include "agenda.h"

void agendas_open(Agendas *agendas, uint32_t index, uint32_t capacity, uint32_t wanted) {
  Agenda empty = agenda_empty(agendas, wanted);
  if (index >= capacity) {
    agendas->shared = empty;
    agendas->sharer = index;
    return;
  }
  for (; agendas->cleared <= index; agendas->cleared++) agendas->items[agendas->cleared].epoch = 0;
  agendas->items[index] = empty;
}

// Where the entries that are not after a time end.
static uint32_t end_of(const Agendas *agendas, const Agenda *agenda, double time) {
  uint32_t low = agenda->next, high = agenda->end;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (agendas->pool[middle].key <= time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

bool agenda_gather_ties(const Agendas *agendas, Agenda *agenda, double time) {
  if (agenda->ties_at == time) return true;
  if (time + tie_span(time) >= agenda->until) return false;
  uint32_t end = end_of(agendas, agenda, time + tie_span(time));
  for (uint32_t i = agenda->next; i < end; i++) agendas->pool[i].key = time;
  rank_all(agendas->pool + agenda->next, end - agenda->next);
  agenda->ties_at = time;
  return true;
}

void agenda_turn(const Agendas *agendas, Agenda *agenda, double time, double last_start) {
  if (time != last_start || agenda_lists_rim(agenda)) agenda->epoch = 0;
  uint32_t end = agenda->ties_at == time ? end_of(agendas, agenda, time) : agenda->next;
  agenda->end = end - agenda->next > CROWD ? end : agenda->next;
  agenda->until = -INFINITY;
}
