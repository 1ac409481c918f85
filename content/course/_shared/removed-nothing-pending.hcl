check "nothing-pending" {
  title     = "Nothing is left to apply"
  condition = plan.empty
  failure   = "The plan should be empty, but it would ${describe(plan)}."

  hints = [
    "Run a plan, and read which changes it still contains.",
    "The plan is empty when the code, the state and the real objects agree. Terraform creates every resource that is in the code but not in state.",
    "If the task needs every change in the plan, apply it. If not, correct the code first, and then plan again.",
  ]
}
