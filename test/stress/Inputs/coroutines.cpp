// A generator, with just enough of <coroutine> to need no library.
namespace std {
template <typename R, typename...> struct coroutine_traits {
  using promise_type = typename R::promise_type;
};
template <typename P = void> struct coroutine_handle {
  void *Frame;
  static coroutine_handle from_address(void *Frame) noexcept { return {Frame}; }
  operator coroutine_handle<>() const noexcept { return {Frame}; }
};
} // namespace std

struct Suspend {
  bool await_ready() noexcept;
  void await_suspend(std::coroutine_handle<>) noexcept;
  void await_resume() noexcept;
};

struct Generator {
  struct promise_type {
    int Current;
    Generator get_return_object();
    Suspend initial_suspend();
    Suspend final_suspend() noexcept;
    Suspend yield_value(int Value);
    void return_void();
    void unhandled_exception();
  };
};

Generator squares(int N) {
  for (int I = 0; I != N; ++I)
    co_yield I *I;
}
