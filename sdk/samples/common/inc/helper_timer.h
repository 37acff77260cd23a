// The stopwatch that projects take from the toolkit's samples folder. It counts milliseconds.
#pragma once

#include <chrono>

class StopWatchInterface {
public:
  void start() {
    started = Clock::now();
    isRunning = true;
  }
  void stop() {
    total = elapsed();
    runs += isRunning;
    isRunning = false;
  }
  void reset() {
    total = Milliseconds::zero();
    runs = 0;
    started = Clock::now();
  }
  float getTime() const { return float(elapsed().count()); }
  float getAverageTime() const { return runs == 0 ? 0 : float(total.count() / runs); }

private:
  using Clock = std::chrono::steady_clock;
  using Milliseconds = std::chrono::duration<double, std::milli>;

  Milliseconds elapsed() const {
    return isRunning ? total + Milliseconds(Clock::now() - started) : total;
  }

  Clock::time_point started;
  Milliseconds total{};
  int runs = 0;
  bool isRunning = false;
};

inline bool sdkCreateTimer(StopWatchInterface **timer) { return *timer = new StopWatchInterface; }
inline bool sdkDeleteTimer(StopWatchInterface **timer) {
  delete *timer;
  *timer = nullptr;
  return true;
}
inline bool sdkStartTimer(StopWatchInterface **timer) {
  return *timer && ((*timer)->start(), true);
}
inline bool sdkStopTimer(StopWatchInterface **timer) { return *timer && ((*timer)->stop(), true); }
inline bool sdkResetTimer(StopWatchInterface **timer) {
  return *timer && ((*timer)->reset(), true);
}
inline float sdkGetTimerValue(StopWatchInterface **timer) {
  return *timer ? (*timer)->getTime() : 0;
}
inline float sdkGetAverageTimerValue(StopWatchInterface **timer) {
  return *timer ? (*timer)->getAverageTime() : 0;
}
