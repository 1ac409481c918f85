# module.legacy has a provider block of its own, and Terraform must destroy its objects.

locals {
  children_with_providers = [for path, m in modules : path if path != "root" && length(m.providers) > 0]
  # `state` is what an empty apply would leave, and here that apply is the point. The plan leaves the state as it is.
  child_providers_in_state = [for p in plan.state.providers : p if startswith(p, "module.")]

  # By id and by filename too, so that an object under a new address still counts.
  legacy_objects = [
    for address, r in state.resources : address
    if startswith(address, "module.legacy.") || try(r.filename, "") == "out/legacy.txt" ||
    try(r.id, "") == was("module.legacy.random_id.instance", "id")
  ]
  legacy_file_managed = anytrue([for r in values(state.resources) : try(r.filename, "") == "out/legacy.txt"])
  legacy_needs_own_provider = anytrue([
    for p in local.child_providers_in_state : startswith(p, "module.legacy.")
  ])

  # With no destroy, OpenTofu forgets.
  forgets = [
    for from, destroy in try(modules.root.removed_destroy, {}) : from
    if strcontains(from, "legacy") && (destroy == null ? engine.tofu : !destroy)
  ]
}

check "legacy-destroyed" {
  title = "module.legacy is destroyed"
  condition = (
    destroyed("module.legacy.local_file.server") && destroyed("module.legacy.random_id.instance") &&
    length(local.legacy_objects) == 0 && length(local.forgets) == 0
  )
  failure = "Terraform should destroy the objects of module.legacy, but state still has ${join(" and ", local.legacy_objects)}."

  diagnosis {
    when    = length(local.forgets) > 0
    message = "module.legacy should be destroyed, but your code has a `removed` block that tells Terraform to remove ${local.forgets[0]} from state without destroying it."
  }
  diagnosis {
    when    = exists("out/legacy.txt") && !local.legacy_file_managed
    message = "out/legacy.txt should be destroyed. It still exists, but it is no longer in state, so no plan will destroy it. Undo until the server is back in state."
  }
  diagnosis {
    when    = local.legacy_needs_own_provider && contains(keys(modules), "module.legacy")
    message = "module.legacy should be destroyed, but it is still in state. Keep its `module` block while state names the provider configuration inside the module."
  }
  diagnosis {
    when    = managed("module.legacy") && !local.legacy_needs_own_provider
    message = "module.legacy should be destroyed, but it is still in state. State no longer names a provider configuration inside it, so you can now delete its `module` block and apply."
  }

  hints = [
    "Terraform can destroy these objects only with the provider configuration that state records for them.",
    "There are two fixes, and both need the `module` block in the code. Either apply once so that state records the root module's provider configuration, or destroy the module with `-target`.",
    "With the `module \"legacy\"` block in the code, delete the `provider` block in modules/legacy/main.tf. Apply, even though the plan has no changes. Then delete the `module` block, and apply again.",
  ]
}
