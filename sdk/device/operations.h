// The operations of the kernel IR, as functions. docs/kernel-ir.md defines them.
#pragma once

#define __CROSSLANE_PURE(name) __asm__("crosslane." name) __attribute__((device, const, nothrow))
#define __CROSSLANE_EFFECT(name) __asm__("crosslane." name) __attribute__((device, nothrow))

unsigned __crosslane_thread_index(unsigned __dimension) __CROSSLANE_PURE("thread.index");
unsigned __crosslane_block_index(unsigned __dimension) __CROSSLANE_PURE("block.index");
unsigned __crosslane_block_size(unsigned __dimension) __CROSSLANE_PURE("block.size");
unsigned __crosslane_grid_size(unsigned __dimension) __CROSSLANE_PURE("grid.size");
unsigned __crosslane_grid_cooperates() __CROSSLANE_PURE("grid.cooperates");
unsigned __crosslane_lane_index() __CROSSLANE_PURE("lane.index");
unsigned __crosslane_address_space(const volatile void *) __CROSSLANE_PURE("address.space");

void __crosslane_barrier() __CROSSLANE_EFFECT("barrier");
unsigned __crosslane_barrier_count(unsigned __predicate) __CROSSLANE_EFFECT("barrier.count");

unsigned long long __crosslane_warp_active() __CROSSLANE_EFFECT("warp.active");
void __crosslane_warp_sync(unsigned long long __mask) __CROSSLANE_EFFECT("warp.sync");
unsigned long long __crosslane_warp_ballot(unsigned long long __mask, unsigned __predicate)
    __CROSSLANE_EFFECT("warp.ballot");
unsigned __crosslane_warp_shuffle(unsigned long long __mask, unsigned __value, unsigned __lane)
    __CROSSLANE_EFFECT("warp.shuffle");

int __crosslane_printf(const char *__format, const void *__arguments) __CROSSLANE_EFFECT("printf");
void __crosslane_assert_fail(const char *__expression, const char *__file, unsigned __line,
                             const char *__function) __CROSSLANE_EFFECT("assert.fail")
    __attribute__((noreturn));
void __crosslane_trap() __CROSSLANE_EFFECT("trap") __attribute__((noreturn));
void *__crosslane_malloc(unsigned long __bytes) __CROSSLANE_EFFECT("malloc");
void __crosslane_free(void *) __CROSSLANE_EFFECT("free");
unsigned long long __crosslane_clock() __CROSSLANE_EFFECT("clock");
void __crosslane_hint(unsigned __kind, unsigned long long __value) __CROSSLANE_EFFECT("hint");
void __crosslane_sleep(unsigned __nanoseconds) __CROSSLANE_EFFECT("sleep");

// Clang drops the scope of an atomic or a fence for this target, so a hint tells tools of it.
#define __CROSSLANE_SCOPED(scope, ...)                                                             \
  if (scope == __MEMORY_SCOPE_WRKGRP)                                                              \
    __crosslane_hint(1, 1);                                                                        \
  __VA_ARGS__;                                                                                     \
  if (scope == __MEMORY_SCOPE_WRKGRP)                                                              \
  __crosslane_hint(1, 0)
