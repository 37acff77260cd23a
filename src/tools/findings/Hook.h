#pragma once

/// Called with each new finding's log line, on the stack of the thread that it is about. It does
/// nothing but give a debugger a place to stop.
extern "C" void crosslaneFinding(const char *logLine);
