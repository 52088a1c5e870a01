// A libFuzzer target for Arena:Load. It gives each input a valid size and checksum, so that the
// damage gets past them, and hands it to the function that load_fuzzer.lua returns.
#include "../../src/ricochet.h"

#include <lauxlib.h>
#include <lualib.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_BYTES = 16, CHECKSUM_BYTES = 8, MOST_BYTES = 32 << 20 };

static void *allocate_within_cap(void *state, void *block, size_t old_size, size_t size) {
  size_t *used = state;
  if (!block) old_size = 0;
  if (*used - old_size + size > MOST_BYTES) return NULL;
  *used += size - old_size;
  if (size > 0) return realloc(block, size);
  free(block);
  return NULL;
}

static void put_word(uint8_t *at, uint64_t word) {
  for (int i = 0; i < 8; i++) at[i] = (uint8_t)(word >> 8 * i);
}

// From docs/saves.md, and not from the module's own code.
static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
  return hash ^ hash >> 29;
}

static void seal(uint8_t *save, size_t size) {
  size_t end = size - CHECKSUM_BYTES;
  put_word(save + 8, size);
  uint64_t hash = mix(UINT64_C(0x7269636F63686574), end);
  for (size_t at = 0; at < end; at += 8) {
    uint64_t word = 0;
    for (size_t i = 0; i < 8 && at + i < end; i++) word |= (uint64_t)save[at + i] << 8 * i;
    hash = mix(hash, word);
  }
  put_word(save + end, hash);
}

static void require_no_error(lua_State *L, int status) {
  if (status == LUA_OK) return;
  (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  abort();
}

// Leaves the function on the stack.
static lua_State *start_lua(void) {
  static size_t used;
  lua_State *L = lua_newstate(allocate_within_cap, &used);
  luaL_openlibs(L);
  luaL_requiref(L, "ricochet", luaopen_ricochet, 0);
  require_no_error(L, luaL_dofile(L, "spec/robust/load_fuzzer.lua"));
  return L;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  static lua_State *L;
  if (!L) L = start_lua();
  lua_pushvalue(L, -1);
  luaL_Buffer buffer;
  uint8_t *save = memcpy(luaL_buffinitsize(L, &buffer, size), input, size);
  if (size >= HEADER_BYTES + CHECKSUM_BYTES) seal(save, size);
  luaL_pushresultsize(&buffer, size);
  require_no_error(L, lua_pcall(L, 1, 0, 0));
  return 0;
}

size_t LLVMFuzzerMutate(uint8_t *save, size_t size, size_t room);

// The next place after `at` that looks like a double of everyday size, or 0.
static size_t next_real(const uint8_t *save, size_t size, size_t at) {
  while (++at + 8 <= size)
    if (at >= HEADER_BYTES && (save[at + 7] & 0x7F) >= 0x3F && (save[at + 7] & 0x7F) <= 0x41)
      return at;
  return 0;
}

// Random bytes seldom make a number that is at the edge of what Load accepts, so this puts one in.
size_t LLVMFuzzerCustomMutator(uint8_t *save, size_t size, size_t room, unsigned seed) {
  static const double EDGES[] = {0,  5e-324, 1e-160, 1e-30, 1e-12, 1e-6, 0.01,     1,
                                 60, 1e5,    1e9,    9e10,  1e18,  9e29, INFINITY, NAN};
  uint64_t dice = mix(seed, size);
  size_t at = next_real(save, size, (dice >> 32) % (size + 1));
  if (!at || dice & 1) return LLVMFuzzerMutate(save, size, room);
  size_t other = next_real(save, size, (dice >> 16 & 0xFFFF) % size);
  double number = EDGES[(dice >> 1) % (sizeof EDGES / sizeof *EDGES)];
  if (other && dice & 0x100) memcpy(&number, save + other, sizeof number);
  if (dice & 0x200 && dice & 0x400) number = -number;
  memcpy(save + at, &number, sizeof number);
  return size;
}
