variable "name" {
  description = "Start of the certificate's name."
  type        = string
}
