#pragma once

namespace crosslane {

template <auto function>
[[gnu::target("avx512f,avx512vl,avx512dq,avx512bw"), gnu::flatten]] auto
withAvx512(auto... arguments) {
  return function(arguments...);
}

template <auto function>
[[gnu::target("avx2,fma"), gnu::flatten]] auto withAvx2(auto... arguments) {
  return function(arguments...);
}

/// Calls a copy of the function that is compiled for the processor's widest vectors.
template <auto function> auto vectorised(auto... arguments) {
  return __builtin_cpu_supports("avx512bw") ? withAvx512<function>(arguments...)
         : __builtin_cpu_supports("avx2")   ? withAvx2<function>(arguments...)
                                            : function(arguments...);
}

} // namespace crosslane
