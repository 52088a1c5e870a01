// Plays a round once for each allocation that it makes, failing that one. Every failure must be a
// memory error, the round must end as it does undisturbed, and nothing may leak.
#include "../../src/ricochet.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  long countdown; // allocations left before the failure
  bool armed, failed;
  size_t bytes;
} Heap;

// Once it fails it goes on failing until the call ends, since Lua collects garbage and tries again.
static void *allocate(void *state, void *block, size_t old_size, size_t size) {
  Heap *heap = state;
  if (!block) old_size = 0;
  if (heap->armed && size > old_size && --heap->countdown < 0) {
    heap->failed = true;
    return NULL;
  }
  heap->bytes += size - old_size;
  if (size > 0) return realloc(block, size);
  free(block);
  return NULL;
}

// attempt(f, ...) is pcall with the failure armed, where only a memory error is forgiven.
static int attempt(lua_State *L) {
  Heap *heap;
  lua_getallocf(L, (void **)&heap);
  heap->armed = !heap->failed;
  int status = lua_pcall(L, lua_gettop(L) - 1, 1, 0);
  heap->armed = false;
  if (status != LUA_OK && status != LUA_ERRMEM) return lua_error(L);
  lua_pushboolean(L, status == LUA_OK);
  lua_insert(L, 1);
  return 2;
}

// How many more allocations will succeed. It is negative if none is going to fail.
static int allocations_left(lua_State *L) {
  Heap *heap;
  lua_getallocf(L, (void **)&heap);
  lua_pushinteger(L, heap->failed ? -1 : heap->countdown);
  return 1;
}

enum { SUMMARY_SIZE = 1 << 16 };

static bool play(const char *script, Heap *heap, char summary[SUMMARY_SIZE]) {
  lua_State *L = lua_newstate(allocate, heap);
  luaL_openlibs(L);
  bool broke = luaL_loadfile(L, script);
  if (!broke) {
    lua_pushcfunction(L, attempt);
    lua_pushcfunction(L, luaopen_ricochet);
    lua_pushcfunction(L, allocations_left);
    broke = lua_pcall(L, 3, 1, 0);
  }
  (void)snprintf(summary, SUMMARY_SIZE, "%s", lua_tostring(L, -1));
  lua_close(L);
  return !broke && heap->bytes == 0;
}

int main(int argc, char **argv) {
  static char expected[SUMMARY_SIZE], summary[SUMMARY_SIZE];
  if (argc != 2 || !play(argv[1], &(Heap){.failed = true}, expected)) return puts(expected), 1;
  for (long allocation = 0;; allocation++) {
    Heap heap = {.countdown = allocation};
    if (!play(argv[1], &heap, summary) || strcmp(summary, expected) != 0) {
      printf("Allocation %ld leaked %zu bytes and gave\n%s\ninstead of\n%s\n", allocation,
             heap.bytes, summary, expected);
      return 1;
    }
    if (!heap.failed)
      return printf("Failed each of %ld allocations, and lost nothing\n", allocation) < 0;
  }
}
