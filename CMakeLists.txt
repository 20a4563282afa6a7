cmake_minimum_required(VERSION 3.18)
project(luahook VERSION 0.2.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
if(APPLE)
  set(static_by_default OFF)
else()
  set(static_by_default ON)
endif()
option(LUAHOOK_STATIC "Link statically, which starts much faster" ${static_by_default})
option(LUAHOOK_SANITIZE "Build with ASan and UBSan (links dynamically)" OFF)
option(LUAHOOK_FUZZ "Also build the libFuzzer targets (needs clang)" OFF)
option(LUAHOOK_WERROR "Make warnings errors" OFF)
option(LUAHOOK_GLIBC "A static build links glibc, with GNU ld" ON)
set(LUAHOOK_NATIVE_BUILD "" CACHE PATH "When cross-compiling: a finished build whose programs run on this machine")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${LUAHOOK_WERROR}>:-Werror>)

if(LUAHOOK_FUZZ)
  set(LUAHOOK_SANITIZE ON)
endif()
if(LUAHOOK_SANITIZE)
  set(LUAHOOK_STATIC OFF)
elseif(LUAHOOK_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()

# Homebrew keeps Lua 5.4 out of its usual folders, which hold a later Lua.
find_program(BREW brew)
if(BREW AND NOT CMAKE_CROSSCOMPILING)
  execute_process(COMMAND ${BREW} --prefix OUTPUT_VARIABLE brew_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND CMAKE_PREFIX_PATH ${brew_prefix}/opt/lua@5.4 ${brew_prefix}/opt/pcre2)
endif()

find_path(LUA_INCLUDE_DIR lua.h PATH_SUFFIXES lua5.4 lua54 lua-5.4 lua)
find_path(PCRE2_INCLUDE_DIR pcre2.h)
find_library(LUA_LIBRARY NAMES lua5.4 lua54 lua-5.4 lua NAMES_PER_DIR)
find_library(CJSON_LIBRARY NAMES lua5.4-cjson)
find_library(PCRE2_LIBRARY NAMES pcre2-8)
set(how_to_install "On Debian: apt install liblua5.4-dev libpcre2-dev lua-cjson-dev\n"
                   "With Homebrew: brew install lua@5.4 pcre2")
if(NOT (LUA_INCLUDE_DIR AND LUA_LIBRARY AND PCRE2_INCLUDE_DIR AND PCRE2_LIBRARY))
  message(FATAL_ERROR "luahook needs Lua 5.4 and PCRE2.\n" ${how_to_install})
endif()
file(STRINGS ${LUA_INCLUDE_DIR}/lua.h is_lua_54 REGEX "^#define[ \t]+LUA_VERSION_NUM[ \t]+504$")
if(NOT is_lua_54)
  set(wrong_lua ${LUA_INCLUDE_DIR})
  unset(LUA_INCLUDE_DIR CACHE) # so that the next run looks again
  unset(LUA_LIBRARY CACHE)
  message(FATAL_ERROR "luahook needs Lua 5.4, and ${wrong_lua} holds another version.\n" ${how_to_install})
endif()

# A binary that holds its libraries holds their notices too. They are gathered in notices/, one for each library.
if(LUAHOOK_STATIC AND LUA_LIBRARY MATCHES "^/usr/lib/")
  file(GLOB debian_notices /usr/share/doc/liblua5.4-dev/copyright /usr/share/doc/libpcre2-dev/copyright
       /usr/share/doc/lua-cjson-dev/copyright /usr/share/doc/libc6-dev/copyright /usr/share/doc/libgcc-*-dev/copyright
       /usr/share/common-licenses/LGPL-2.1 /usr/share/common-licenses/GPL-[23])
endif()
set(LUAHOOK_NOTICES "${debian_notices}" CACHE STRING "Absolute paths of the licence notices of all that is linked in")
set(notices)
foreach(path ${LUAHOOK_NOTICES})
  string(REGEX REPLACE "/copyright$" "" library ${path})
  get_filename_component(library ${library} NAME)
  configure_file(${path} notices/${library} COPYONLY)
  file(RELATIVE_PATH notice ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/notices/${library})
  list(APPEND notices ${notice})
endforeach()

# lua/ becomes bytecode inside the binary, beside the text files that management commands lay down.
if(CMAKE_CROSSCOMPILING)
  add_executable(bundle IMPORTED)
  set_target_properties(bundle PROPERTIES IMPORTED_LOCATION ${LUAHOOK_NATIVE_BUILD}/bundle)
else()
  add_executable(bundle host/embed/bundle.c)
  target_include_directories(bundle SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
  target_link_libraries(bundle ${LUA_LIBRARY} m ${CMAKE_DL_LIBS})
endif()
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} lua/* scripts/*)
# The helpers' annotations are for editors too. Behind "./", a module is taken as text.
set(annotated ${embedded})
list(FILTER annotated INCLUDE REGEX "^lua/luahook/((git/)?[^/]*|describe/inspection.lua)$")
list(TRANSFORM annotated PREPEND ./)
list(APPEND embedded ${annotated})
if(notices)
  list(APPEND embedded LICENSE ${notices})
endif()
add_custom_command(OUTPUT embedded.c COMMAND bundle host/embed/bundle.lua ${PROJECT_BINARY_DIR}/embedded.c ${embedded}
                   WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DEPENDS bundle host/embed/bundle.lua ${embedded} VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS host/*.c)
list(FILTER sources EXCLUDE REGEX "/host/(main|embed/bundle)\\.c$")
add_library(host STATIC ${sources} embedded.c)
target_include_directories(host PUBLIC host)
target_include_directories(host SYSTEM PUBLIC ${LUA_INCLUDE_DIR} ${PCRE2_INCLUDE_DIR})
target_compile_definitions(host PUBLIC _GNU_SOURCE LUAHOOK_VERSION="${PROJECT_VERSION}")
if(CJSON_LIBRARY)
  target_compile_definitions(host PUBLIC LUAHOOK_CJSON)
  target_link_libraries(host PUBLIC ${CJSON_LIBRARY})
endif()
target_link_libraries(host PUBLIC ${LUA_LIBRARY} ${PCRE2_LIBRARY} m ${CMAKE_DL_LIBS})
if(LUAHOOK_SANITIZE)
  target_compile_options(host PUBLIC -g -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(host PUBLIC -fsanitize=address,undefined)
  target_compile_definitions(host PUBLIC LUAHOOK_SANITIZED)
endif()

add_executable(luahook host/main.c)
target_link_libraries(luahook host)
if(LUAHOOK_STATIC)
  target_link_options(luahook PRIVATE -static -Wl,--gc-sections)
endif()
if(LUAHOOK_STATIC AND LUAHOOK_GLIBC)
  # Scripts get no package.loadlib, so dlopen is never called; linking it would only bring a warning.
  target_link_options(luahook PRIVATE -Wl,--wrap=dlopen,--defsym=__wrap_dlopen=abort)
endif()
# On ARM64 this script misaligns .init, and the program dies before main.
if(LUAHOOK_STATIC AND LUAHOOK_GLIBC AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(layout ${PROJECT_SOURCE_DIR}/host/layout.ld)
  target_link_options(luahook PRIVATE -T${layout})
  set_target_properties(luahook PROPERTIES LINK_DEPENDS ${layout})
  # Linux caches a file that was written in one go in large pages, and then starts it a fifth faster.
  add_custom_command(TARGET luahook POST_BUILD COMMAND cp -p luahook luahook.whole COMMAND mv luahook.whole luahook)
endif()

# For the specs alone: packs keep io and os, so that the kernel's wall is all that holds them.
add_executable(luahook-one-wall EXCLUDE_FROM_ALL host/main.c host/vm/bind/environment.c)
target_compile_definitions(luahook-one-wall PRIVATE LUAHOOK_WITHOUT_LUA_WALL)
target_link_libraries(luahook-one-wall host)
target_link_options(luahook-one-wall PRIVATE $<TARGET_PROPERTY:luahook,LINK_OPTIONS>)

# Without LUAHOOK_FUZZ the targets are only compiled, so that they keep up with the host and can be linted.
file(GLOB fuzz_targets CONFIGURE_DEPENDS spec/tools/fuzz/*.c)
foreach(source ${fuzz_targets})
  get_filename_component(name ${source} NAME_WE)
  if(LUAHOOK_FUZZ)
    target_compile_options(host PUBLIC -fsanitize=fuzzer-no-link)
    add_executable(fuzz-${name} ${source})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT EXCLUDE_FROM_ALL ${source})
  endif()
  target_link_libraries(fuzz-${name} host)
endforeach()

add_executable(race EXCLUDE_FROM_ALL spec/tools/bench/race.c)

# The man page and the completions come from the commands themselves.
if(CMAKE_CROSSCOMPILING)
  set(native_luahook ${LUAHOOK_NATIVE_BUILD}/luahook)
else()
  set(native_luahook luahook)
endif()
add_custom_command(OUTPUT luahook.1 luahook.bash luahook.zsh DEPENDS ${native_luahook}
                   COMMAND ${native_luahook} help --man > luahook.1
                   COMMAND ${native_luahook} completions bash > luahook.bash
                   COMMAND ${native_luahook} completions zsh > luahook.zsh)
add_custom_target(manual ALL DEPENDS luahook.1 luahook.bash luahook.zsh)

include(GNUInstallDirs)
install(TARGETS luahook)
install(FILES ${PROJECT_BINARY_DIR}/luahook.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/luahook.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME luahook)
# Debian's zsh looks in another folder below /usr, and the prefix is known only when installing.
install(CODE "set(folder site-functions)
              if(CMAKE_INSTALL_PREFIX MATCHES /usr$ AND EXISTS /etc/debian_version)
                set(folder vendor-completions)
              endif()
              file(INSTALL [[${PROJECT_BINARY_DIR}/luahook.zsh]] RENAME _luahook
                   DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/zsh/\${folder}\")")
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(FILES ${notices} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices)
