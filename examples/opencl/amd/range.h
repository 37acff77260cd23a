// The host builds an object of this class, and a kernel takes it by value and calls its methods.

class Range {
public:
  Range(int low, int high) : low(low), high(high) {}

  bool contains(int value) const { return low <= value && value <= high; }

private:
  int low;
  int high;
};
