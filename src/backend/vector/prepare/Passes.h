// The steps that work on the code of one thread, before it is widened.
#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// Inlines device functions, and promotes their variables to registers. Recursive functions stay,
/// as do huge ones with many callers: each lane calls those in turn. Refuses a kernel in which
/// such a function meets other threads.
llvm::Error inlineDeviceCalls(Kernel &kernel);

/// Inlines the math library, but for the rare paths that it marks `noinline`.
void inlineMath(Kernel &kernel);

/// Replaces loads of the variant's known bytes by their values. inlineMath runs it.
void foldKnownBytes(Kernel &kernel);

/// Takes an unsigned index into shared memory as signed. Those addresses have 32 bits on a GPU, so
/// programs get away with `p[i - 1]` where `i` is an unsigned 0.
void wrapSharedIndices(Kernel &kernel);

/// Surrounds each access that another lane may see with Op::Lockstep. Otherwise LLVM, which
/// assumes one thread, would merge a warp reduction's stores, or copy a load into two branches.
/// A loop that only reads such memory is pinned as a whole.
void pinSharedAccesses(Kernel &kernel);

/// Runs the few passes of LLVM that are safe for pinned code, and that keep loops as they are.
void simplifyThread(Kernel &kernel);

/// Tells LLVM which accesses lie in buffers that the launch keeps apart, and lets it use that.
///
///   before:  for (k) c[i] += a[k] * b[k]
///   after:   sum = c[i];  for (k) sum += a[k] * b[k];  c[i] = sum
void separateBuffers(Kernel &kernel);

/// Unrolls the short loops whose counter indexes a private array, or picks a shuffle's lane. The
/// array can then live in registers, and the shuffle becomes a fixed permutation. So too with
/// the steps of a tree or a sorting network, whose strides then become constants.
void unrollForRegisters(Kernel &kernel);

/// Frees the small variables that only a choice between their addresses keeps in memory, as `max`
/// of two structures does. There each access to them would take code for every lane.
///
///   before:  p = c ? &a : &b;  x = p->x
///   after:   x = c ? a.x : b.x
void splitPointerChoices(Kernel &kernel);

/// Rewrites what has no good vector form: copies and fills, saturating conversions, and values
/// of vector type. Drops the pins.
void expandForLanes(Kernel &kernel);

/// Leaves two-way branches, and natural loops with one back edge and their results in exit phis.
/// A branch to a trap rejoins the other path, since the trap ends the block and no lane leaves.
void structureControlFlow(Kernel &kernel);

/// Makes scalar code, which each active lane runs in turn, of a light loop over a list whose start
/// and length come from data: a sparse row, or a vertex's edges. Lanes would mostly idle or gather.
void outlineListWalks(Kernel &kernel);

/// Where each thread walks along a row of its own, moves four elements at a time. The gang then
/// transposes them, where it would have gathered each.
///
///   before:  for (j) sum += a[i * n + j]
///   after:   for (j += 4) { v = load4(&a[i * n + j]); sum += v.x; ...; sum += v.w }, and the rest
void mergeRowWalks(Kernel &kernel);

/// Sets the gang's width: the warp's if there are collectives or a watcher; at least that where
/// threads could talk through memory between two barriers; else as many registers per value as will
/// fit.
void chooseWidth(Kernel &kernel);

/// Keeps the part of a counter that changes the same for all threads.
///
///   before:  i = phi(first, i + step)          first varying, step uniform
///   after:   n = phi(0, n + step);  i = first + n
void splitInductions(Kernel &kernel);

/// Lets the lanes of a loop that waits on memory step aside after a few trips, so that the thread
/// they wait for can run. Loops that retry a compare-and-swap, or walk an array, finish by
/// themselves and are left alone.
void suspendWaits(Kernel &kernel);

/// Makes a collective wait for the suspended lanes that its mask names. Lanes that meet from two
/// sides of a branch step aside likewise, until all have come. Of a run of collectives that the
/// same lanes pass, such as a scan's shuffles, only the first waits: each wait costs a region.
void awaitAtCollectives(Kernel &kernel);

/// If the launch exceeds the cache, marks the stores to buffers that the kernel never reads. They
/// will pass the cache by, which saves reading each line first.
void markStreamedStores(Kernel &kernel);
bool isStreamed(const llvm::Instruction &store);

/// Prefetches what a later trip will touch, in loops over tiles and in grid-stride loops. Their
/// trips lie too far apart, in time or in memory, for the processor to see the pattern.
void prefetchLaterTrips(Kernel &kernel);

/// Makes the block's gangs take the trips of a grid-stride loop together, so that memory is read
/// in long runs. One gang alone would leap a whole grid on each trip.
///
///   before:  for (; i < n; i += stride) body
///   after:   do { if (going &= i < n) { body; i += stride } } while (barrier.count(going))
void orderGridStrideLoops(Kernel &kernel);

/// Lets a kernel that never waits take a run of neighbouring blocks in one call. One that streams
/// through 2-D blocks then does so a whole row at a time.
void planRuns(Kernel &kernel);

/// Whether no thread ever waits for another, or meets one.
bool runsAlone(const llvm::Function &function);

/// Tells the device if the kernel would gather far less with its lanes along y, as one does that
/// takes its row from `threadIdx.x`. Needs planRuns.
void compareAxes(Kernel &kernel);

/// Merges the accesses to the fields of an array's element, a `float4` say, into one of a short
/// vector. The gang then moves whole elements, and sorts the fields out in registers.
void mergeFields(Kernel &kernel);

/// Places the private variables that are still in memory at Op::PrivateBase. An array with
/// elements of one size, whose address goes nowhere else, is laid out lane by lane, so that a
/// uniform index makes one vector. Marks the accesses that only this block can see.
void layOutPrivate(Kernel &kernel);

/// Whether layOutPrivate found that the instruction touches only shared or private memory.
bool isBlockLocal(const llvm::Instruction &access);

} // namespace crosslane
