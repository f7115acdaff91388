AC_INIT([checksum], [1])
AC_CONFIG_HEADERS([config.h])
AC_PROG_CC
AC_CHECK_FUNCS([strdup fork socket cbrt])
AC_CHECK_HEADERS([sys/epoll.h])
AC_CHECK_LIB([z], [deflate])
AC_CHECK_LIB([pthread], [pthread_create])
AC_CHECK_SIZEOF([long])
AC_C_BIGENDIAN
AC_OPENMP
AC_OUTPUT
