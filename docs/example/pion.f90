! The pion from a gauge file, with sources and contractions in Fortran's own arrays.
! Build: gfortran wilsoncg.f90 pion.f90 $(pkg-config --libs wilsoncg)
program pion
  use wilsoncg
  implicit none
  type(c_ptr) :: gauge, action, solver
  integer(c_int) :: n(4)
  ! (colour, spin, x, y, z, t)
  complex(c_double_complex), allocatable :: b(:, :, :, :, :, :), x(:, :, :, :, :, :)
  real(c_double), allocatable :: correlator(:)
  character(4096) :: path
  integer :: spin, colour, t

  call get_command_argument(1, path)
  call check(wilsoncg_gauge_load(trim(path)//c_null_char, c_null_ptr, gauge))
  call check(wilsoncg_gauge_lattice(gauge, n))
  call check(wilsoncg_action_wilson(0.13_c_double, action))
  call check(wilsoncg_solver_create(gauge, action, "tol=1e-11"//c_null_char, solver))

  allocate (b(3, 4, n(1), n(2), n(3), n(4)), x(3, 4, n(1), n(2), n(3), n(4)), correlator(n(4)))
  correlator = 0
  do spin = 1, 4
    do colour = 1, 3
      b = 0
      b(colour, spin, 1, 1, 1, 1) = 1
      call check(wilsoncg_solve(solver, b, x, size(b, kind=c_size_t), c_null_ptr))
      do t = 1, n(4)
        correlator(t) = correlator(t) + sum(abs(x(:, :, :, :, :, t))**2)
      end do
    end do
  end do
  print '(es24.16e3)', correlator

  call wilsoncg_solver_free(solver)
  call wilsoncg_action_free(action)
  call wilsoncg_gauge_free(gauge)
end program
