check "nothing-pending" {
  title     = "Nothing is left to apply"
  condition = plan.empty
  failure   = "The plan should be empty when you finish, but it would ${describe(plan)}."

  hints = [
    "Run a plan, and read what Terraform still wants to do.",
    "The plan is empty when the code, the state and the real objects agree. A `moved` or `import` block changes the state only when you apply.",
    "If the task asks for every action in the plan, apply it. If not, correct the code first, and plan again.",
  ]
}
