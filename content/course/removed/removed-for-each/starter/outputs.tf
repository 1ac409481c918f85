output "batch" {
  description = "The id that every file of this batch carries."
  value       = random_id.batch.hex
}

output "shard_files" {
  description = "Where each region's shard is kept."
  value       = { for region, shard in local_file.shard : region => shard.filename }
}
