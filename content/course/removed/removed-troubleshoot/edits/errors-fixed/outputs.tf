output "index_file" {
  description = "Where the index is kept."
  value       = local_file.index.filename
}
