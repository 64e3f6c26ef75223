#include "gl/shader_library.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "support/scratch.h"

namespace wcg::gl {
namespace {

TEST(ShaderLibrary, EmbedsTheFilesAsTheyAre) {
  const ShaderFiles files = embedded_shaders();
  ASSERT_TRUE(files.contains("gpu/operators/wilson.glsl"));
  for (const auto& [path, text] : files) {
    EXPECT_EQ(text, test::read_file(test::source_path("shaders/" + path))) << path;
  }
}

TEST(ShaderLibrary, ExpandsIncludesInPlace) {
  const ShaderFiles files{
      {"a", "before\n#include \"b\"\nafter"}, {"b", "inner"}, {"c", "#include \"d\""}};
  EXPECT_THAT(expand_includes(files, "a"), testing::ContainsRegex("before\n.*inner\n.*after"));
  EXPECT_THROW(expand_includes(files, "c"), Error);
}

}  // namespace
}  // namespace wcg::gl
