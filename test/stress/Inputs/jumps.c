// asm goto, a computed goto whose table takes block addresses, and va_arg.
int probe(int X) {
  int Out;
  __asm__ goto("" : "=r"(Out) : "r"(X) : "memory" : slow, failed);
  return Out;
slow:
  return X + Out;
failed:
  return -1;
}

int interpret(const unsigned char *Code, ...) {
  static void *const Table[] = {&&add, &&twice, &&stop};
  __builtin_va_list Arguments;
  __builtin_va_start(Arguments, Code);
  int Top = 0;
  goto *Table[*Code++];
add:
  Top += __builtin_va_arg(Arguments, int);
  goto *Table[*Code++];
twice:
  Top *= 2;
  goto *Table[*Code++];
stop:
  __builtin_va_end(Arguments);
  return Top;
}
