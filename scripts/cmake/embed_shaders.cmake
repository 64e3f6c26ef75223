# Writes OUTPUT, a C++ file that holds every shader under FOLDER. Run with cmake -P.
file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*.glsl)
set(source "#include \"gl/shader_library.h\"\n\n")
string(APPEND source "wcg::gl::ShaderFiles wcg::gl::embedded_shaders() {\n  return {\n")
foreach(path IN LISTS paths)
  file(READ ${FOLDER}/${path} text)
  string(APPEND source "{\"${path}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${source}  };\n}\n")
