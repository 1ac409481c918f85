# For a lab in which staging must also keep the `files` that are handed over.
showcase {
  title       = "Staging applies your code, and is destroyed later"
  from        = "baseline"
  unprotected = true

  say { text = "Staging is another environment. Its state still has every object that this lab started with. It now applies your code." }
  tf "apply" { expect = length(local.holders) == 0 && length(local.damage) == 0 }
  say { text = "Months later, staging is no longer needed, and someone runs `destroy` there." }
  tf "destroy" { expect = length(state.addresses) == 0 && length(local.damage) == 0 }
  say { text = "Staging's state is now empty. What you handed over is still there: `${join("`, `", local.files)}`." }
}
