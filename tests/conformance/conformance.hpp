// Checks against data that may not be distributed with the project. They are read from a folder
// named shared beside the checkout, and each test is skipped without it.
#pragma once

#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/simulation.hpp"

namespace varsieve::testing {

class Conformance : public ::testing::Test {
 protected:
  void SetUp() override {  // NOLINT(readability-identifier-naming)
    if (!std::filesystem::exists(shared(""))) GTEST_SKIP() << "There is no ../shared folder.";
  }

  static std::filesystem::path shared(const std::string& relative) {
    return project_path("../shared/methods") / relative;
  }
};

}  // namespace varsieve::testing
