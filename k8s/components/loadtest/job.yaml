apiVersion: batch/v1
kind: Job
metadata:
  name: boardroom-loadtest
spec:
  backoffLimit: 0
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 3600
  template:
    metadata:
      labels:
        app.kubernetes.io/name: boardroom
        app.kubernetes.io/component: loadtest
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: loadtest
          image: boardroom
          command: [boardroom-loadtest]
          args: [tables, --url=http://boardroom, --tables=200, --seconds=60, --json]
          resources:
            requests: { cpu: 500m, memory: 128Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: boardroom-loadtest
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: loadtest
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: gateway
      ports: [{ port: 8080 }]
