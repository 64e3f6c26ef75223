#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <future>

#include "api/library.h"
#include "gl/device.h"
#include "gl/functions.h"

namespace wilsoncg {
namespace {

Solver gpu_solver() {
  return {GaugeField::random(test_lattice), Action::staggered(0.5), on(Backend::fragment)};
}

std::vector<Complex> point_solution(Solver& solver) {
  const Solution solution = solver.solve(Quark::point(test_lattice, 1));
  EXPECT_TRUE(solution.result.converged());
  return solution.x.components();
}

/// Makes, uses and destroys solvers while the caller's context is current.
void expect_context_untouched() {
  // Names start from 1 in every context, so the solvers' textures have the same ones.
  std::array<GLuint, 32> textures{};
  wcg::gl::glGenTextures(textures.size(), textures.data());
  for (const GLuint texture : textures) wcg::gl::glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
  const auto expect_untouched = [&] {
    GLint bound = 0;
    wcg::gl::glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &bound);
    EXPECT_EQ(bound, textures.back());
    for (const GLuint texture : textures) EXPECT_EQ(wcg::gl::glIsTexture(texture), GL_TRUE);
  };
  {
    Solver solver = gpu_solver();
    expect_untouched();
    point_solution(solver);
    expect_untouched();
    EXPECT_THAT([&] { solver.solve(Quark::point(test_lattice, 4)); }, is_refused("spins"));
    expect_untouched();
  }
  expect_untouched();
}

// This program has a copy of wcg::gl of its own, apart from the one inside the library.
TEST(LibraryContext, LeavesTheCallersEglContextAlone) {
  const auto callers_device = wcg::gl::Device::open(0);
  ASSERT_EQ(callers_device->info().system, "EGL");
  expect_context_untouched();
}

TEST(LibraryContext, LeavesTheCallersWindowAlone) {
  if (glfwInit() == GLFW_FALSE) GTEST_SKIP() << "no display";
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  GLFWwindow* window = glfwCreateWindow(1, 1, "caller", nullptr, nullptr);
  ASSERT_NE(window, nullptr);
  glfwMakeContextCurrent(window);
  wcg::gl::load_functions(glfwGetProcAddress);
  expect_context_untouched();
  EXPECT_EQ(glfwGetCurrentContext(), window);
  glfwDestroyWindow(window);
}

TEST(LibraryContext, ServesSolversOnSeveralThreads) {
  Solver first = gpu_solver();
  Solver second = gpu_solver();
  const std::vector<Complex> expected = point_solution(first);
  auto one = std::async(std::launch::async, point_solution, std::ref(first));
  auto other = std::async(std::launch::async, point_solution, std::ref(second));
  EXPECT_EQ(one.get(), expected);
  EXPECT_EQ(other.get(), expected);
}

}  // namespace
}  // namespace wilsoncg
