#include "server/play/statistics/cholesky.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace inarow {
namespace {

double dot(const std::vector<double>& a, const std::vector<double>& b, std::size_t first, std::size_t end) {
  return std::transform_reduce(a.data() + first, a.data() + end, b.data() + first, 0.0);
}

}  // namespace

Cholesky::Cholesky(LowerTriangle matrix) : factor_(std::move(matrix)) {
  for (std::size_t column = 0; column < factor_.size(); ++column) {
    std::vector<double>& pivot_row = factor_[column];
    const double pivot = std::sqrt(pivot_row[column] - dot(pivot_row, pivot_row, 0, column));
    pivot_row[column] = pivot;
    for (std::size_t row = column + 1; row < factor_.size(); ++row) {
      factor_[row][column] = (factor_[row][column] - dot(factor_[row], pivot_row, 0, column)) / pivot;
    }
  }
}

void Cholesky::substitute_forward(std::vector<double>& values, std::size_t first) const {
  for (std::size_t row = first; row < factor_.size(); ++row) {
    values[row] = (values[row] - dot(factor_[row], values, first, row)) / factor_[row][row];
  }
}

std::vector<double> Cholesky::solve(std::vector<double> right_side) const {
  std::vector<double> values = std::move(right_side);
  substitute_forward(values, 0);
  for (std::size_t row = factor_.size(); row-- > 0;) {
    values[row] /= factor_[row][row];
    for (std::size_t column = 0; column < row; ++column) values[column] -= factor_[row][column] * values[row];
  }
  return values;
}

std::vector<double> Cholesky::diagonal_of_inverse() const {
  std::vector<double> diagonal;
  for (std::size_t index = 0; index < factor_.size(); ++index) {
    std::vector<double> column(factor_.size());
    column[index] = 1;
    substitute_forward(column, index);
    diagonal.push_back(dot(column, column, index, column.size()));
  }
  return diagonal;
}

}  // namespace inarow
