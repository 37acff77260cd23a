// Copies and fills between boxes, whatever kind of memory those are in.
#pragma once

#include "api/opencl/commands/Enqueue.h"
#include "api/opencl/memory/MemoryObject.h"

namespace crosslane::opencl {

/// Some of an object's bytes.
struct Part {
  MemoryObject &object;
  Box box;
};

/// The boxes have one extent, here and below.
Copy copyBetween(const Box &from, const Box &to);

/// Refuses unless each row is a whole number of patterns.
Fill fillOf(const Box &box, const Pattern &pattern);

/// These refuse where the object's flags keep the host out.
void enqueueRead(QueueObject &queue, const Request &request, const Part &source, const Box &host);
void enqueueWrite(QueueObject &queue, const Request &request, const Part &target, const Box &host);

/// Refuses with CL_MEM_COPY_OVERLAP if the parts are of one storage and share a byte.
void enqueueCopy(QueueObject &queue, const Request &request, const Part &source,
                 const Part &target);

} // namespace crosslane::opencl
