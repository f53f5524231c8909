// Each kind of atomic instruction.
int lock(int *Word, float *Total, float Step) {
  int Expected = 0;
  while (!__atomic_compare_exchange_n(Word, &Expected, 1, 1, __ATOMIC_ACQUIRE,
                                      __ATOMIC_RELAXED))
    Expected = __atomic_load_n(Word, __ATOMIC_RELAXED) & 2;
  __atomic_fetch_add(Total, Step, __ATOMIC_SEQ_CST);
  __atomic_signal_fence(__ATOMIC_ACQ_REL);
  __atomic_store_n(Word, 0, __ATOMIC_RELEASE);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  return __atomic_fetch_xor(Word + 1, Expected, __ATOMIC_ACQ_REL);
}
