output "names" {
  description = "Names of the measurements that are watched."
  value       = keys(local.limits)
}
