! The most used functions of wilsoncg_c.h. The others follow the same pattern.
module wilsoncg
  use, intrinsic :: iso_c_binding
  implicit none

  interface
    integer(c_int) function wilsoncg_gauge_load(path, lattice, gauge) bind(c)
      import
      character(kind=c_char), intent(in) :: path(*)
      type(c_ptr), value :: lattice
      type(c_ptr), intent(out) :: gauge
    end function
    integer(c_int) function wilsoncg_gauge_from_links(lattice, links, count, gauge) bind(c)
      import
      integer(c_int), intent(in) :: lattice(4)
      complex(c_double_complex), intent(in) :: links(*)
      integer(c_size_t), value :: count
      type(c_ptr), intent(out) :: gauge
    end function
    integer(c_int) function wilsoncg_gauge_lattice(gauge, lattice) bind(c)
      import
      type(c_ptr), value :: gauge
      integer(c_int), intent(out) :: lattice(4)
    end function
    integer(c_int) function wilsoncg_action_wilson(kappa, action) bind(c)
      import
      real(c_double), value :: kappa
      type(c_ptr), intent(out) :: action
    end function
    integer(c_int) function wilsoncg_action_clover(kappa, csw, action) bind(c)
      import
      real(c_double), value :: kappa, csw
      type(c_ptr), intent(out) :: action
    end function
    integer(c_int) function wilsoncg_action_twisted(kappa, mu, csw, action) bind(c)
      import
      real(c_double), value :: kappa, mu, csw
      type(c_ptr), intent(out) :: action
    end function
    integer(c_int) function wilsoncg_action_staggered(mass, action) bind(c)
      import
      real(c_double), value :: mass
      type(c_ptr), intent(out) :: action
    end function
    integer(c_int) function wilsoncg_action_hisq(mass, action) bind(c)
      import
      real(c_double), value :: mass
      type(c_ptr), intent(out) :: action
    end function
    integer(c_int) function wilsoncg_action_mobius(mass, m5, ls, b, c, action) bind(c)
      import
      real(c_double), value :: mass, m5, b, c
      integer(c_int), value :: ls
      type(c_ptr), intent(out) :: action
    end function
    integer(c_int) function wilsoncg_solver_create(gauge, action, options, solver) bind(c)
      import
      type(c_ptr), value :: gauge, action
      character(kind=c_char), intent(in) :: options(*)
      type(c_ptr), intent(out) :: solver
    end function
    integer(c_int) function wilsoncg_solve(solver, b, x, count, result) bind(c)
      import
      type(c_ptr), value :: solver, result
      complex(c_double_complex), intent(in) :: b(*)
      complex(c_double_complex), intent(out) :: x(*)
      integer(c_size_t), value :: count
    end function
    integer(c_int) function wilsoncg_apply(solver, adjoint, x, image, count) bind(c)
      import
      type(c_ptr), value :: solver
      integer(c_int), value :: adjoint
      complex(c_double_complex), intent(in) :: x(*)
      complex(c_double_complex), intent(out) :: image(*)
      integer(c_size_t), value :: count
    end function
    subroutine wilsoncg_gauge_free(gauge) bind(c)
      import
      type(c_ptr), value :: gauge
    end subroutine
    subroutine wilsoncg_action_free(action) bind(c)
      import
      type(c_ptr), value :: action
    end subroutine
    subroutine wilsoncg_solver_free(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end subroutine
    type(c_ptr) function wilsoncg_last_message() bind(c)
      import
    end function
  end interface

contains

  ! Stops with the library's message unless the status is 0.
  subroutine check(status)
    use, intrinsic :: iso_fortran_env, only: error_unit
    integer(c_int), intent(in) :: status
    character(kind=c_char), pointer :: letters(:)
    integer :: length
    if (status == 0) return
    call c_f_pointer(wilsoncg_last_message(), letters, [huge(length)])
    length = 0
    do while (letters(length + 1) /= c_null_char)
      length = length + 1
    end do
    write (error_unit, '(*(a))') letters(:length)
    stop 1
  end subroutine
end module
