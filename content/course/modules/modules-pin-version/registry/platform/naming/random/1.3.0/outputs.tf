output "name" {
  description = "A name that is unique in the company."
  value       = "${lower(var.project)}-${random_id.suffix.hex}"
}

output "tags" {
  description = "Tags that every object must carry."
  value       = { Project = var.project }
}
