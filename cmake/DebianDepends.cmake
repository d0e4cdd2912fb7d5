# Read by CPack: the package depends on what the fanout command links. CPack's own search would add
# what fanout-mpi links, and so force MPI on everyone.

set(program ${CPACK_FANOUT_BUILD}/bin/fanout)
if(CPACK_GENERATOR STREQUAL DEB AND EXISTS ${program})
  set(folder ${CPACK_FANOUT_BUILD}/shlibdeps)
  file(WRITE ${folder}/debian/control "")
  execute_process(COMMAND dpkg-shlibdeps -O ${program} WORKING_DIRECTORY ${folder}
                  OUTPUT_VARIABLE depends OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "shlibs:Depends=" "" CPACK_DEBIAN_PACKAGE_DEPENDS "${depends}")
endif()
