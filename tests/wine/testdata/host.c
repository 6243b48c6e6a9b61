/* Stands in for SketchUp.exe: holds the file named by HOLD open, prints its own
   process id, and exits when its input ends. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(void) {
  const wchar_t *held = _wgetenv(L"HOLD");
  if (held && CreateFileW(held, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE) {
    return 1;
  }
  printf("%lu\n", GetCurrentProcessId());
  fflush(stdout);
  while (getchar() != EOF) {
  }
  return 0;
}
