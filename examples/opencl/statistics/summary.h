// The host and the kernels both compile this class, so an object means the same to both.
#pragma once

/// What is known of some numbers, in a form that can be merged in any order.
template <typename T> struct Summary {
  T least;
  T greatest;
  T sum;

  static Summary of(T value) { return {value, value, value}; }

  Summary operator+(Summary other) const {
    return {other.least < least ? other.least : least,
            other.greatest > greatest ? other.greatest : greatest, sum + other.sum};
  }
};
