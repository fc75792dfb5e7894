// Unguessable numbers for tokens and ids, from OpenSSL.
#pragma once

#include <openssl/rand.h>

#include <array>
#include <stdexcept>

#include "server/play/ports/random.hpp"

namespace inarow {

class SecureRandom final : public Random {
 public:
  std::uint64_t next() override {
    if (left_ == 0) {
      if (RAND_bytes(reinterpret_cast<unsigned char*>(pool_.data()), sizeof pool_) != 1) {
        throw std::runtime_error("the system has no randomness to give");
      }
      left_ = pool_.size();
    }
    return pool_[--left_];
  }

 private:
  std::array<std::uint64_t, 128> pool_{};
  std::size_t left_ = 0;
};

}  // namespace inarow
