// Needs each kind of relocation that the loader supports.
extern int importedValue;
int importedFunction(int);

int counter = 5;
int zeroed[3000];
static const char *const words[] = {"zero", "one", "two"};

const char *word(int index) { return words[index]; }

int advance(void) {
  zeroed[2999] += 1;
  counter += importedFunction(importedValue);
  return counter;
}
