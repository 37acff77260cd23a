#pragma once

namespace crosslane::cuda {

/// The process's one `State`. It is made on first use and never destroyed, since programs call the
/// API from static constructors and destructors.
template <typename State> State &immortal() {
  static State &state = *new State;
  return state;
}

} // namespace crosslane::cuda
