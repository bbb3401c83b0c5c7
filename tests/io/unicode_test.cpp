#include "io/unicode.hpp"

#include <gtest/gtest.h>

namespace varsieve::test {
namespace {

TEST(Unicode, ComposesAndFolds) {
  const Unicode unicode = io::unicode();
  EXPECT_EQ(unicode.compose("Cafe\u0301"), "Caf\u00E9");
  EXPECT_EQ(unicode.fold("CAFE\u0301 Straße"), "caf\u00E9 strasse");
  EXPECT_EQ(unicode.compose(""), "");
  EXPECT_EQ(unicode.fold("caf\xE9"), "caf\xE9");
}

TEST(Unicode, MeasuresTerminalColumns) {
  const Unicode unicode = io::unicode();
  EXPECT_EQ(unicode.width("Cafe\u0301"), 4U);
  EXPECT_EQ(unicode.width("体重 kg"), 7U);
  EXPECT_EQ(unicode.width("\U0001F468\u200D\U0001F3A8"), 2U);
  EXPECT_EQ(unicode.width("a\xFF"), 2U);
}

}  // namespace
}  // namespace varsieve::test
