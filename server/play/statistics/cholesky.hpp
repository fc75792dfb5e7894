// Solves equations whose matrix is symmetric and positive definite.
#pragma once

#include <cstddef>
#include <vector>

namespace inarow {

// Row i holds columns 0 to i.
using LowerTriangle = std::vector<std::vector<double>>;

class Cholesky {
 public:
  explicit Cholesky(LowerTriangle matrix);

  std::vector<double> solve(std::vector<double> right_side) const;
  std::vector<double> diagonal_of_inverse() const;

 private:
  // Solves with the factor alone, in place. The values before `first` must be 0.
  void substitute_forward(std::vector<double>& values, std::size_t first) const;

  LowerTriangle factor_;
};

}  // namespace inarow
