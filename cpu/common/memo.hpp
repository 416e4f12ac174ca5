#pragma once

#include <map>
#include <mutex>

namespace puzzlebench {

/// Values that take a while to make, for any thread. Each is made once, and lasts as long as this.
template <class Key, class Value>
class Memo {
 public:
  /// `make` must not ask this memo for anything, nor take up other work while it waits for threads.
  template <class Make>
  const Value& get(const Key& key, Make make) {
    const std::scoped_lock lock(mutex_);
    const auto known = values_.find(key);
    return (known != values_.end() ? known : values_.emplace(key, make()).first)->second;
  }

 private:
  std::mutex mutex_;
  std::map<Key, Value> values_;
};

}  // namespace puzzlebench
