# Runs the load harness once. For test sites: it lifts the limits on private addresses.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - job.yaml

configMapGenerator:
  - name: boardroom
    behavior: merge
    literals:
      - BOARDROOM_RATE_LIMIT_EXEMPT=10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16
