// The functions of Quaternion.
#include "class.h"
#include "../module.h"

// A class function and an in-place method build each of these, from argument `first` on.
INLINE Quat read_euler(lua_State *L, int first) {
  int is_number;
  double x = lua_tonumberx(L, first, &is_number);
  if (!is_number) {
    if (is_absent(L, first) || !is_indexable(L, first))
      refuse_type(L, first, argument(first), "number or Vector3");
    return quat_from_euler(check_vector(L, first, VECTOR3));
  }
  double y = check_number(L, first + 1);
  return quat_from_euler((Vec3){x, y, check_number(L, first + 2)});
}

INLINE Quat read_from_to(lua_State *L, int first) {
  Pair v = check_pair(L, first, VECTOR3);
  return quat_from_to(v.a, v.b, VEC3_UP);
}

INLINE Quat read_look(lua_State *L, int first) {
  Vec3 forward = check_vector(L, first, VECTOR3);
  return quat_look(forward,
                   is_absent(L, first + 1) ? VEC3_UP : check_vector(L, first + 1, VECTOR3));
}

INLINE int assign_rotation(lua_State *L, Quat (*read)(lua_State *L, int first)) {
  Value *self = check_self(L, QUATERNION);
  value_write(self, read(L, 2), QUATERNION);
  return push_self(L);
}

static int quaternion_euler(lua_State *L) { return push_quat(L, read_euler(L, 1)); }
static int quaternion_from_to(lua_State *L) { return push_quat(L, read_from_to(L, 1)); }
static int quaternion_look(lua_State *L) { return push_quat(L, read_look(L, 1)); }
static int quaternion_set_euler(lua_State *L) { return assign_rotation(L, read_euler); }
static int quaternion_set_from_to(lua_State *L) { return assign_rotation(L, read_from_to); }
static int quaternion_set_look(lua_State *L) { return assign_rotation(L, read_look); }

static int quaternion_angle_axis(lua_State *L) {
  double degrees = check_number(L, 1);
  return push_quat(L, quat_angle_axis(degrees, check_vector(L, 2, VECTOR3)));
}

static int quaternion_to_angle_axis(lua_State *L) {
  Vec3 axis;
  lua_pushnumber(L, quat_to_angle_axis(check_quat(L, 1), &axis));
  return 1 + push_vector(L, axis, VECTOR3);
}

static int quaternion_angle(lua_State *L) {
  Quat a = check_quat(L, 1);
  return push_number(L, quat_angle(a, check_quat(L, 2)));
}

static int quaternion_dot(lua_State *L) {
  Quat a = check_quat(L, 1);
  return push_number(L, quat_dot(a, check_quat(L, 2)));
}

static int quaternion_inverse(lua_State *L) { return push_quat(L, quat_inverse(check_quat(L, 1))); }

static int quaternion_normalize(lua_State *L) {
  return push_quat(L, quat_normalize(check_quat(L, 1)));
}

static int quaternion_normalize_in_place(lua_State *L) {
  Value *self = check_self(L, QUATERNION);
  value_write(self, quat_normalize(value_read(self, QUATERNION)), QUATERNION);
  return 0;
}

static int quaternion_set_normalize(lua_State *L) {
  quaternion_normalize_in_place(L);
  return push_self(L);
}

INLINE int push_between(lua_State *L, Quat (*between)(Quat, Quat, double), bool clamped) {
  Quat a = check_quat(L, 1), b = check_quat(L, 2);
  double amount = check_number(L, 3);
  return push_quat(L, between(a, b, clamped ? clamp01(amount) : amount));
}

static int quaternion_lerp(lua_State *L) { return push_between(L, quat_lerp, true); }
static int quaternion_lerp_unclamped(lua_State *L) { return push_between(L, quat_lerp, false); }
static int quaternion_slerp(lua_State *L) { return push_between(L, quat_slerp, true); }
static int quaternion_slerp_unclamped(lua_State *L) { return push_between(L, quat_slerp, false); }
static int quaternion_rotate_towards(lua_State *L) {
  return push_between(L, quat_rotate_towards, false);
}

static const Member QUATERNION_MEMBERS[] = {
    {IN_CLASS, "Angle", {NULL, NULL, quaternion_angle}},
    {IN_CLASS, "AngleAxis", {NULL, NULL, quaternion_angle_axis}},
    {IN_CLASS, "Dot", {NULL, NULL, quaternion_dot}},
    {IN_CLASS, "Euler", {NULL, NULL, quaternion_euler}},
    {IN_CLASS, "FromToRotation", {NULL, NULL, quaternion_from_to}},
    {IN_CLASS, "Inverse", {NULL, NULL, quaternion_inverse}},
    {IN_CLASS, "Lerp", {NULL, NULL, quaternion_lerp}},
    {IN_CLASS, "LerpUnclamped", {NULL, NULL, quaternion_lerp_unclamped}},
    {IN_CLASS, "LookRotation", {NULL, NULL, quaternion_look}},
    {IN_CLASS, "Normalize", {NULL, NULL, quaternion_normalize}},
    {IN_CLASS, "RotateTowards", {NULL, NULL, quaternion_rotate_towards}},
    {IN_CLASS, "Slerp", {NULL, NULL, quaternion_slerp}},
    {IN_CLASS, "SlerpUnclamped", {NULL, NULL, quaternion_slerp_unclamped}},
    {IN_CLASS, "ToAngleAxis", {NULL, NULL, quaternion_to_angle_axis}},
    {IN_PLACE, "Normalize", {NULL, NULL, quaternion_normalize_in_place}},
    {IN_PLACE, "SetEuler", {NULL, NULL, quaternion_set_euler}},
    {IN_PLACE, "SetFromToRotation", {NULL, NULL, quaternion_set_from_to}},
    {IN_PLACE, "SetLookRotation", {NULL, NULL, quaternion_set_look}},
    {IN_PLACE, "SetNormalize", {NULL, NULL, quaternion_set_normalize}},
    {IN_CLASS, NULL, {NULL}},
};

void open_quaternion(lua_State *L) { open_class(L, QUATERNION, QUATERNION_MEMBERS); }
