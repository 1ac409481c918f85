# For the labs in which an autoscaler shares terraform_data.service with Terraform. Each has a probe "scaled", and sets
# rollout, the result of a plan that should ship new_image.

locals {
  service  = "terraform_data.service"
  replicas = try(tostring(attr(local.service, "input.replicas")), null)

  # An input that has become a map holds the same number as text.
  replicas_kept = kept(local.service, "input.replicas") || attr(local.service, "input.replicas") == "7"

  rollout_action   = action(local.rollout, local.service)
  rollout_image    = try(local.rollout.changes[local.service].after.input.image, null)
  rollout_replicas = try(tostring(local.rollout.changes[local.service].after.input.replicas), null)
  image_ships      = local.rollout_action == "update" && local.rollout_image == local.new_image

  # What the rollout does when the image doesn't ship, to follow "would".
  instead_of_shipping = (
    local.rollout_action == "none" ? "not change the service" :
    local.rollout_action == "update" ? "update the service without setting that image" :
    "${local.rollout_action} the service"
  )

  scaled_action   = action(probe.scaled, local.service)
  scaled_replicas = try(tostring(probe.scaled.changes[local.service].after.input.replicas), null)
}

check "next-drift" {
  title     = "The autoscaler's next change is kept"
  condition = local.scaled_action == "none" || local.scaled_action == "update" && local.scaled_replicas == "11"
  failure   = "On a copy, the autoscaler changed the number of replicas to 11. Your code should keep that number, but it would ${local.scaled_action} terraform_data.service."

  diagnosis {
    when    = local.scaled_action == "update" && local.scaled_replicas != null
    message = "On a copy, the autoscaler changed the number of replicas to 11. Your code should keep that number, but it would set it to ${local.scaled_replicas}."
  }

  hints = [
    "What happens when the autoscaler picks another number tomorrow?",
    "No value in the code can follow an autoscaler. Terraform has to stop updating that value.",
    "List the `replicas` field of `input`, and nothing else, in the service's `ignore_changes`.",
  ]
}
