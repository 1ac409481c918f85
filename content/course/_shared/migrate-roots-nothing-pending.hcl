# For a lab that also includes migrate-roots-hand-over.
check "nothing-pending" {
  title     = "Both plans are empty"
  condition = root.platform.plan.empty && local.receiver_plan.empty
  failure   = "Both plans should be empty. The plan of platform would ${describe(root.platform.plan)}, and the plan of ${local.receiver} would ${describe(local.receiver_plan)}."

  hints = [
    "Each root module has its own plan. Read both of them.",
    "An apply changes the state of one root module only. Terraform creates whatever is in that code and not in that state.",
    "If a plan only imports or forgets what the task asks for, apply it. If it creates, replaces or destroys something, correct the code first.",
  ]
}
